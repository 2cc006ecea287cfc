#include "render/gate/rows.h"

#include "render/common/scale.h"
#include "text/number/format.h"
#include "text/strings.h"

namespace benchsieve {
namespace {

std::string JoinPresent(std::vector<std::string> texts, std::string_view separator) {
  std::erase(texts, "");
  return Join(texts, separator);
}

}  // namespace

DigestRow RowOf(const Finding& finding, const Style& style) {
  if (finding.unit == kIdenticalProgramUnit) {
    return {.subject = finding.benchmark.Label(),
            .note = "not measured, as both sides build the same program"};
  }
  const double base = finding.medians[kBase];
  DigestRow row = {.change = finding.ratio ? FormatChange(RisingRatio(*finding.ratio, base))
                             : base == 0   ? "from 0"
                                           : "sign flips",
                   .interval = finding.exact ? "exact" : "",
                   .values = Concat(FormatScaled(finding.levels[kBase], finding.unit, style),
                                    style.Symbol(" → ", " -> "),
                                    FormatScaled(finding.levels[kNew], finding.unit, style)),
                   .unit = std::string(finding.unit),
                   .subject = finding.benchmark.Label(),
                   .note = JoinPresent({finding.former ? "was " + finding.former->Label() : "",
                                        AdviceText(finding.advice), std::string(finding.reason),
                                        std::string(finding.method)},
                                       "; "),
                   .why = finding.why};
  if (finding.interval)
    row.interval = FormatInterval(finding.interval->first, finding.interval->second);
  return row;
}

DigestRow RowOf(const Breach& breach, const Style& style) {
  return {.values = Concat(FormatScaled(breach.median, breach.unit, style),
                           breach.median > breach.limit ? " > " : " < ",
                           FormatScaled(breach.limit, breach.unit, style)),
          .unit = std::string(breach.unit),
          .subject = breach.benchmark.Label(),
          .note = std::string(breach.reason)};
}

DigestRow RowOf(const Absence& absence, const Style& /*style*/) {
  return {.subject = absence.benchmark.Label(),
          .note = absence.units.empty() ? "" : "only its " + Join(absence.units, ", ")};
}

DigestRow RowOf(const FailedRun& run, const Style& /*style*/) {
  const Failure& failure = *run.failure;
  const std::string_view name = run.Name();
  return {
      .subject = name.empty() ? "the run" : std::string(name),
      .note =
          !run.cause.empty()
              ? run.cause
              : Diagnostic{std::string(run.path), failure.line, Quoted(failure.text)}.ToString()};
}

DigestRow RowOf(const UndirectedUnit& unit, const Style& /*style*/) {
  return {.subject = std::string(unit.unit),
          .note = Concat("no known direction, in ", Counted(unit.benchmarks, "benchmark"),
                         "; add the line \"Unit ", unit.unit,
                         " better=lower\" (or higher) to the results")};
}

std::string SentenceOf(const DigestRow& row) {
  const std::string values = JoinPresent({row.values, row.unit}, " ");
  const std::string change = JoinPresent({row.change, row.interval}, " ");
  return JoinPresent(
      {row.subject, JoinPresent({JoinPresent({change, values}, ", "), row.note}, "; ")}, ": ");
}

std::string AdviceText(const Advice& advice) {
  switch (advice.kind) {
    case Advice::Kind::kRepeat:
      return Concat("take about ", std::to_string(advice.repetitions), " repetitions a side");
    case Advice::Kind::kInterleave:
      if (advice.repetitions == 0) return "could be drift; interleave the runs";
      return Concat("take about ", std::to_string(advice.repetitions), " interleaved rounds");
    case Advice::Kind::kTooClose:
      return "too close to the threshold for this much noise";
    case Advice::Kind::kSameMachine:
      return "measure both on one machine";
    case Advice::Kind::kCommonRounds:
      return "no round in common; number both sides' rounds alike";
    case Advice::Kind::kValuesVary:
      return "the values vary and overlap; run more iterations, or a fixed number";
    case Advice::Kind::kCoarseTimer:
      return "within the timer's rounding; time more iterations, or print more digits";
    case Advice::Kind::kMoreTime:
      return "needs more time";
    case Advice::Kind::kNone:
      break;
  }
  return "";
}

}  // namespace benchsieve
