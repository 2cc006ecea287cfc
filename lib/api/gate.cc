#include "benchsieve/gate.h"

#include <cmath>
#include <tuple>

#include "api/adapt.h"
#include "gate/gate_inputs.h"
#include "gate/settings.h"
#include "io/whole_input.h"
#include "render/gate/digest.h"
#include "render/gate/formats.h"

namespace benchsieve::api {
namespace {

absl::StatusOr<double> Threshold(std::string_view name, double value) {
  if (std::isfinite(value) && value >= 0) return value;
  return Error("%s: %g is no fraction from 0 up, such as 0.05 for 5%%", name, value);
}

absl::StatusOr<Policy> PolicyOf(const input::Source& source) {
  if (source.text) return ParsePolicy(*source.text, source.path);
  ASSIGN_OR_RETURN(const std::string text, ReadWholeFile(source.path, kYamlLimit));
  return ParsePolicy(text, source.path);
}

FailOn FailOnOf(gate::FailOn fail_on) {
  if (fail_on == gate::FailOn::kRegressed) return FailOn::kRegressed;
  return fail_on == gate::FailOn::kSuspect ? FailOn::kSuspect : FailOn::kInconclusive;
}

absl::StatusOr<GateJob> JobOf(const gate::Options& options) {
  GateJob job = {.options = {{.same_machine = options.same_machine}}};
  job.options.false_alarms = options.false_alarms;
  job.options.fail_on = FailOnOf(options.fail_on);
  job.options.missing_fails = options.missing == gate::Missing::kFail;
  job.options.allow_empty_base = options.allow_empty_base;
  job.options.follow_renames = options.follow_renames;
  job.options.today = TodayInUtc();
  RETURN_IF_ERROR(ApplyInputOptions(options.input, job.reading, job.query));
  if (!IsChanceOfFalseAlarms(options.false_alarms)) {
    return Error("false_alarms: %g is not above 0 and at most 0.5", options.false_alarms);
  }
  ASSIGN_OR_RETURN(job.options.threshold, Threshold("threshold", options.threshold));
  if (options.rule_out) {
    ASSIGN_OR_RETURN(job.options.rule_out, Threshold("rule_out", *options.rule_out));
  }
  for (const auto& [unit, threshold] : options.unit_thresholds) {
    ASSIGN_OR_RETURN(job.options.unit_thresholds[Tidy(unit).text],
                     Threshold("unit_thresholds", threshold));
  }
  RETURN_IF_ERROR(InOption("ignore", AddIgnoredKeys(options.ignore, job.options.ignored_keys)));
  if (options.policy) {
    ASSIGN_OR_RETURN(job.options.policy, PolicyOf(*options.policy));
  }
  return job;
}

gate::Outcome PublicOutcome(Outcome outcome) {
  if (outcome == Outcome::kPass) return gate::Outcome::kPass;
  return outcome == Outcome::kFail ? gate::Outcome::kFail : gate::Outcome::kUndecided;
}

gate::Verdict VerdictOf(Verdict verdict) {
  switch (verdict) {
    case Verdict::kRegressed:
      return gate::Verdict::kRegressed;
    case Verdict::kImproved:
      return gate::Verdict::kImproved;
    case Verdict::kUnchanged:
      return gate::Verdict::kUnchanged;
    case Verdict::kInconclusive:
      break;
  }
  return gate::Verdict::kInconclusive;
}

// What the policy ignores is in no report.
gate::Action ActionOf(Action action) {
  return action == Action::kFail ? gate::Action::kFail : gate::Action::kWarn;
}

template <typename Item>
Item Named(const BenchmarkId& id) {
  Item item = {.name = std::string(id.name)};
  for (const auto& [key, value] : id.keys) item.keys.emplace(key, value);
  return item;
}

gate::Comparison ComparisonOf(const Finding& finding) {
  auto copy = Named<gate::Comparison>(finding.benchmark);
  copy.unit = finding.unit;
  copy.higher_is_better = finding.direction == Direction::kHigher;
  copy.verdict = VerdictOf(finding.verdict);
  copy.suspect = finding.suspect;
  copy.exact = finding.exact;
  copy.base = {finding.sizes[kBase], finding.medians[kBase], finding.levels[kBase]};
  copy.next = {finding.sizes[kNew], finding.medians[kNew], finding.levels[kNew]};
  copy.ratio = finding.ratio;
  if (finding.interval) std::tie(copy.low, copy.high) = *finding.interval;
  copy.detectable = finding.detectable;
  if (finding.advice.kind != Advice::Kind::kNone) copy.advice = AdviceText(finding.advice);
  copy.threshold = finding.threshold;
  copy.action = ActionOf(finding.action);
  copy.reason = finding.reason;
  copy.worst_case = finding.WorstCase();
  if (finding.former) copy.former_name = finding.former->name;
  return copy;
}

gate::Breach BreachOf(const Breach& breach) {
  auto copy = Named<gate::Breach>(breach.benchmark);
  copy.unit = breach.unit;
  copy.center = breach.median;
  copy.limit = breach.limit;
  copy.action = ActionOf(breach.action);
  copy.reason = breach.reason;
  return copy;
}

gate::Absence AbsenceOf(const Absence& absence) {
  auto copy = Named<gate::Absence>(absence.benchmark);
  copy.units.assign(absence.units.begin(), absence.units.end());
  copy.fails = absence.fails;
  return copy;
}

gate::Report ReportOf(const GateReport& report) {
  GateDigest digest = Digest(report, /*list_all=*/false, Style());
  gate::Report copy = {.outcome = PublicOutcome(report.outcome),
                       .headline = std::move(digest.headline),
                       .summary = std::move(digest.summary),
                       .unsteady = report.unsteady,
                       .other_machine = report.other_machine,
                       .empty_base = report.base_is_empty,
                       .decided = report.decided};
  for (const Finding& finding : report.renamed) copy.renamed.push_back(ComparisonOf(finding));
  for (const Finding& finding : report.findings) copy.comparisons.push_back(ComparisonOf(finding));
  for (const FailedRun& run : report.failures) {
    copy.failures.push_back(FailureOf(*run.failure, run.path));
  }
  for (const Breach& breach : report.breaches) copy.breaches.push_back(BreachOf(breach));
  for (const Absence& absence : report.added) copy.added.push_back(AbsenceOf(absence));
  for (const Absence& absence : report.gone) copy.gone.push_back(AbsenceOf(absence));
  for (const UndirectedUnit& unit : report.not_judged) copy.not_judged.emplace_back(unit.unit);
  return copy;
}

absl::StatusOr<gate::Report> RunGate(const std::vector<input::Source>& base,
                                     const std::vector<input::Source>& next,
                                     const gate::Options& options) {
  if (base.empty() || next.empty()) return Error("each side of a gate needs a source");
  ASSIGN_OR_RETURN(GateJob job, JobOf(options));
  ASSIGN_OR_RETURN(const auto formats, FindFormats(kGateFormats, options.formats));
  for (const GateFormat* format : formats) job.options.keep_samples |= format->shows_samples;
  ASSIGN_OR_RETURN(const std::vector<InputPool> base_pools, PoolsOf(base));
  ASSIGN_OR_RETURN(const std::vector<InputPool> next_pools, PoolsOf(next));
  gate::Report copy;
  WarningList warnings;
  const auto use = [&](const GateReport& report) {
    copy = ReportOf(report);
    for (const Diagnostic& warning : report.warnings) warnings.Add(warning);
    for (const GateFormat* format : formats) {
      copy.rendered[std::string(format->name)] =
          Rendered([&](Canvas& canvas) { format->write(report, options.all, canvas); });
    }
  };
  RETURN_IF_ERROR(GateInputs({base_pools, next_pools}, job, warnings, use));
  copy.warnings = WarningsOf(warnings);
  return copy;
}

}  // namespace
}  // namespace benchsieve::api

namespace benchsieve::gate {

StatusOr<Report> Run(const std::vector<input::Source>& base, const std::vector<input::Source>& next,
                     const Options& options) {
  return api::ToPublic(api::RunGate(base, next, options));
}

}  // namespace benchsieve::gate
