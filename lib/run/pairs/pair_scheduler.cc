#include "run/pairs/pair_scheduler.h"

#include <algorithm>
#include <cmath>

#include "text/strings.h"

namespace benchsieve::run {
namespace {

// A finding names its package only if the suite has several.
template <typename Map>
auto FindBenchmark(Map& by_name_and_package, const BenchmarkId& id) {
  const bool has_package = !id.keys.empty() && id.keys[0].first == kPackageKey;
  const auto found = by_name_and_package.lower_bound(
      {std::string(id.name), std::string(has_package ? id.keys[0].second : "")});
  return found != by_name_and_package.end() && found->first.first == id.name ? &found->second
                                                                             : nullptr;
}

}  // namespace

void PairNotes::AddTo(GateReport& report) const {
  for (const std::string& warning : warnings) report.warnings.push_back({.message = warning});
  if (base_failed && report.outcome == Outcome::kPass) {
    report.decided = false;
    if (report.options->rule_out) report.outcome = Outcome::kUndecided;
  }
  for (Finding& finding : report.findings) {
    const Pairing* pairing = FindBenchmark(pairings, finding.benchmark);
    if (pairing != nullptr && !finding.exact) finding.method = Describe(*pairing);
  }
}

absl::Status PairScheduler::Run(const PairLimits& limits) {
  limits_ = limits;
  ASSIGN_OR_RETURN(layout_, journals_.LastLayout());
  for (size_t index = 0; index < standings_.size(); ++index) RETURN_IF_ERROR(RecordUnpaired(index));
  if (layout_ > 0) RETURN_IF_ERROR(Look());
  Priorities priorities(limits.fixed_layouts);
  Seconds next_message(15);
  // The first layout is always measured in full, so that every benchmark is in the report.
  for (bool is_first = true; is_first || !IsOverBudget(); is_first = false) {
    const std::vector<size_t> chosen = priorities.Choose(standings_, has_failed_, elapsed());
    if (chosen.empty()) break;
    if (is_first) observer_.Say(Concat("measuring ", Counted(chosen.size(), "benchmark")));
    ++layout_;
    std::map<const ProgramPair*, std::vector<size_t>> by_program;
    for (const size_t index : chosen)
      by_program[builds_.benchmarks[index].program].push_back(index);
    for (const auto& [program, indexes] : by_program) {
      if (is_first || !IsOverBudget()) RETURN_IF_ERROR(MeasureLayout(indexes));
    }
    RETURN_IF_ERROR(Look());
    // A log has no progress bar, so it gets a line each time the time spent has doubled.
    if (elapsed() < next_message || IsOverBudget()) continue;
    next_message = 2 * elapsed();
    observer_.Say(absl::StrFormat("after %.0f s, %s", elapsed().count(), State()));
  }
  return absl::OkStatus();
}

// Deals with a benchmark that cannot be measured in pairs. One sample of a side puts it into the
// report as new or gone.
absl::Status PairScheduler::RecordUnpaired(size_t index) {
  BenchmarkPair& pair = builds_.benchmarks[index];
  for (const Side side : {kBase, kNew}) {
    const std::optional<SuiteBenchmark>& benchmark = pair.sides[side];
    if (benchmark && !benchmark->failure.empty())
      return NoteFailure(index, {side, false, benchmark->failure});
  }
  if (pair.sides[kBase] && pair.sides[kNew] && !pair.program->is_identical) return absl::OkStatus();
  standings_[index].is_done = true;
  if (pair.program->is_identical) return journals_.AddIdentical(index, pair.Either());
  const Side side = pair.sides[kNew] ? kNew : kBase;
  const absl::StatusOr<Method> method = ChooseMethod(pair.On(side), runner_);
  if (const BenchmarkFailure* failure = runner_.FailureIn(method.status()))
    return NoteFailure(index, *failure);
  RETURN_IF_ERROR(method.status());
  return journals_.Add(side, 1, index, pair.Either(), method->alone);
}

// A failure of an old revision must not block its own fix. The side that is left is then new or
// gone.
absl::Status PairScheduler::NoteFailure(size_t index, const BenchmarkFailure& failure) {
  BenchmarkPair& pair = builds_.benchmarks[index];
  standings_[index].is_done = true;
  const SuiteBenchmark benchmark = pair.Either();
  const std::string message = Concat(benchmark.name, failure.is_skip ? " gave no result" : " fails",
                                     failure.side == kBase ? " on the base" : " on the new side");
  if (!failure.is_skip) observer_.Say(Concat(message, ": ", failure.message));
  if (!failure.is_skip && (failure.side == kNew || !builds_.base_is_revision)) {
    return journals_.AddFailure(index, benchmark);
  }
  notes_.warnings.push_back(message);
  notes_.base_failed |= !failure.is_skip;
  pair.sides[failure.side].reset();
  const bool is_listed = standings_[index].layouts > 0 || !pair.sides[1 - failure.side];
  return is_listed ? absl::OkStatus() : RecordUnpaired(index);
}

// Pairs go on for as long as the link took, so that a slow link does not take most of the time.
absl::Status PairScheduler::MeasureLayout(std::span<const size_t> indexes) {
  ASSIGN_OR_RETURN(const Seconds link_time, Relink(*builds_.benchmarks[indexes[0]].program));
  const Seconds until = elapsed() + link_time;
  for (int64_t serial = 0; serial < kRoundsPerLayout && (serial == 0 || elapsed() < until);
       ++serial) {
    for (const size_t index : indexes) {
      if (standings_[index].is_done ||
          (IsOverBudget() && (serial > 0 || standings_[index].layouts > 0)))
        continue;
      ShowProgress();
      const absl::Status status = TakePair(index, layout_ * kRoundsPerLayout + serial);
      const BenchmarkFailure* failure = runner_.FailureIn(status);
      RETURN_IF_ERROR(failure != nullptr ? NoteFailure(index, BenchmarkFailure(*failure)) : status);
      // This also counts for a benchmark that the policy keeps out of the report.
      if (serial == 0 && status.ok()) ++standings_[index].layouts;
    }
  }
  return absl::OkStatus();
}

// Both sides get the same seed, which gives them much the same layout and so less scatter.
absl::StatusOr<Seconds> PairScheduler::Relink(ProgramPair& program) {
  const uint32_t seed = runner_.Random();
  std::vector<Invocation> links;
  for (const Side side : {kBase, kNew}) {
    if (auto link = program.suites[side]->NewLayout(program.programs[side], layout_, seed)) {
      links.push_back(std::move(*link));
    } else if (const std::string why = program.suites[side]->WhyLayoutIsFixed(); !why.empty()) {
      const std::string warning = Concat(
          "the layout of the code is not varied, so a harmless edit may show as a change: ", why);
      if (std::ranges::count(notes_.warnings, warning) == 0) notes_.warnings.push_back(warning);
    }
  }
  if (links.empty()) return Seconds(0);
  const Seconds before = elapsed();
  ASSIGN_OR_RETURN(const std::vector<InvocationResult> results,
                   RunTogether(links, {}, supervisor_));
  for (const InvocationResult& result : results) {
    if (result.job.succeeded()) continue;
    return Error("linking %s again %s%s", program.programs[kNew].id, result.job.Describe(),
                 result.job.LastLines());
  }
  return elapsed() - before;
}

absl::Status PairScheduler::TakePair(size_t index, int64_t round) {
  const BenchmarkPair& pair = builds_.benchmarks[index];
  const Sided<BenchmarkOnSide> sides = {pair.On(kBase), pair.On(kNew)};
  std::optional<Method>& method = methods_[index];
  if (!method) {
    Sided<Method> own;
    for (const Side side : {kNew, kBase}) {
      ASSIGN_OR_RETURN(own[side], ChooseMethod(sides[side], runner_));
    }
    method = CommonMethod(own);
  }
  ASSIGN_OR_RETURN(const Sided<HarnessFigures> figures,
                   MeasurePair(sides, layout_, *method, runner_));
  notes_.pairings[{pair.Either().name, pair.Either().package}] = method->pairing;
  if (method->pairing == Pairing::kOneCore && std::min(figures[kBase].ns, figures[kNew].ns) < 0) {
    // The start-up alone took longer than the whole sample, so it is too large to be taken off.
    method->pairing = Pairing::kUntimedWork;
    return TakePair(index, round);
  }
  for (const Side side : {kBase, kNew})
    RETURN_IF_ERROR(journals_.Add(side, round, index, pair.Either(), figures[side]));
  return absl::OkStatus();
}

absl::Status PairScheduler::Look() {
  std::map<std::pair<std::string, std::string>, size_t> indexes;
  for (size_t index = 0; index < standings_.size(); ++index) {
    standings_[index].is_open = false;
    if (standings_[index].is_done) continue;
    const SuiteBenchmark& benchmark = builds_.benchmarks[index].Either();
    indexes[{benchmark.name, benchmark.package}] = index;
  }
  if (indexes.empty()) return absl::OkStatus();
  return journals_.Judge([&](const GateReport& report) {
    has_failed_ = report.outcome == Outcome::kFail;
    // The worst come first, so each benchmark takes the figures of its worst open unit.
    for (const Finding& finding : report.findings) {
      const size_t* index = FindBenchmark(indexes, finding.benchmark);
      if (index == nullptr || finding.exact || standings_[*index].is_open) continue;
      BenchmarkStanding& standing = standings_[*index];
      standing = {.layouts = std::max(standing.layouts, finding.sizes[kNew]),
                  .is_open = finding.IsOpen(),
                  .estimate = std::expm1(finding.Badness()) - finding.threshold,
                  .worst_case = finding.WorstCase() - finding.threshold};
    }
  });
}

std::string PairScheduler::State() const {
  const auto open =
      static_cast<size_t>(std::ranges::count_if(standings_, [](const BenchmarkStanding& one) {
        return !one.is_done && (one.is_open || one.layouts == 0);
      }));
  return absl::StrFormat("%d settled, %d open", standings_.size() - open, open);
}

void PairScheduler::ShowProgress() {
  std::optional<Seconds> left;
  if (limits_.budget) left = std::max(*limits_.budget - elapsed(), Seconds(0));
  observer_.Progress(State(), elapsed(), left, /*may_end_early=*/true);
}

}  // namespace benchsieve::run
