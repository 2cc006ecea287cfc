#include "run/pairs/pair_scheduler.h"

#include <algorithm>
#include <cmath>

#include "text/strings.h"

namespace benchsieve::run {

void PairNotes::AddTo(GateReport& report) const {
  for (FailedRun& run : report.failures) {
    const auto cause = causes.find(std::string(run.Name()));
    if (cause != causes.end()) run.cause = cause->second;
  }
  if (!same_code.empty()) WithholdPass(report, same_code);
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
    notes_.same_code = builds_.same_code.Finding();
    if (!notes_.same_code.empty()) break;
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
  if (!method.ok()) return Survive(index, method.status());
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
    const auto [cause, is_new] = notes_.causes.try_emplace(
        benchmark.name, failure.message.substr(0, failure.message.find('\n')));
    if (!is_new) cause->second.clear();
    return journals_.AddFailure(index, benchmark);
  }
  notes_.warnings.push_back(message);
  notes_.base_failed |= !failure.is_skip;
  pair.sides[failure.side].reset();
  const bool is_listed = standings_[index].layouts > 0 || !pair.sides[1 - failure.side];
  return is_listed ? absl::OkStatus() : RecordUnpaired(index);
}

absl::Status PairScheduler::Survive(size_t index, const absl::Status& status) {
  const BenchmarkFailure* failure = runner_.FailureIn(status);
  return failure != nullptr ? NoteFailure(index, BenchmarkFailure(*failure)) : status;
}

// Pairs go on for as long as the link took, so that a slow link does not take most of the time.
absl::Status PairScheduler::MeasureLayout(std::vector<size_t> indexes) {
  ProgramPair& program = *builds_.benchmarks[indexes[0]].program;
  const Seconds before_link = elapsed();
  ASSIGN_OR_RETURN(const std::string warning,
                   Relink(program, layout_, runner_.Random(), supervisor_));
  if (!warning.empty() && std::ranges::count(notes_.warnings, warning) == 0)
    notes_.warnings.push_back(warning);
  const Seconds until = 2 * elapsed() - before_link;
  for (const size_t index : indexes) {
    ShowProgress();
    if (!methods_[index]) RETURN_IF_ERROR(Survive(index, ChooseMethodOf(index)));
  }
  std::stable_partition(indexes.begin(), indexes.end(),
                        [&](size_t index) { return SharesMachine(index); });

  pairs_in_layout_.clear();
  const size_t most_turns = indexes.size() * (kRoundsPerLayout / 2);
  for (size_t turn = 0;
       turn < indexes.size() || (elapsed() < until && turn < most_turns && !IsOverBudget());) {
    const auto next = [&] { return indexes[turn % indexes.size()]; };
    std::vector<size_t> batch = {next()};
    // Cores that would stay idle start the next pass.
    for (++turn; batch.size() < runner_.lanes() && SharesMachine(batch[0]) && SharesMachine(next());
         ++turn)
      batch.push_back(next());
    std::erase_if(batch, [&](size_t index) {
      return standings_[index].is_done || (IsOverBudget() && standings_[index].layouts > 0);
    });
    ShowProgress();
    RETURN_IF_ERROR(TakePairs(batch));
  }
  return absl::OkStatus();
}

// These first runs also show whether the two sides run the same code.
absl::Status PairScheduler::ChooseMethodOf(size_t index) {
  Sided<Method> own;
  for (const Side side : {kNew, kBase}) {
    builds_.same_code.BeginSample(side);
    const absl::StatusOr<Method> method = ChooseMethod(builds_.benchmarks[index].On(side), runner_);
    builds_.same_code.EndSample(side);
    ASSIGN_OR_RETURN(own[side], method);
  }
  methods_[index] = CommonMethod(own);
  return absl::OkStatus();
}

bool PairScheduler::SharesMachine(size_t index) const {
  const std::optional<Method>& method = methods_[index];
  return !standings_[index].is_done && method && method->pairing == Pairing::kOneCore &&
         method->shares_machine;
}

absl::Status PairScheduler::TakePairs(std::span<const size_t> indexes) {
  if (indexes.size() > 1) {
    std::vector<PairOrder> pairs;
    for (const size_t index : indexes)
      pairs.push_back({builds_.benchmarks[index].OnBothSides(), &methods_[index].value()});
    const auto figures = MeasureOnOwnCores(pairs, layout_, runner_);
    const auto is_sound = [](const Sided<HarnessFigures>& pair) {
      return std::min(pair[kBase].ns, pair[kNew].ns) >= 0;
    };
    if (figures.ok() && std::ranges::all_of(*figures, is_sound)) {
      for (size_t i = 0; i < indexes.size(); ++i)
        RETURN_IF_ERROR(Record(indexes[i], (*figures)[i]));
      return absl::OkStatus();
    }
    if (!figures.ok() && runner_.FailureIn(figures.status()) == nullptr) return figures.status();
    // They may be in each other's way, so only a failure without company counts.
    for (const size_t index : indexes) methods_[index].value().shares_machine = false;
  }
  for (const size_t index : indexes) {
    if (!standings_[index].is_done) RETURN_IF_ERROR(Survive(index, TakePair(index)));
  }
  return absl::OkStatus();
}

absl::Status PairScheduler::TakePair(size_t index) {
  ASSIGN_OR_RETURN(const Sided<HarnessFigures> figures,
                   MeasurePair(builds_.benchmarks[index].OnBothSides(), layout_,
                               methods_[index].value(), runner_));
  return Record(index, figures);
}

absl::Status PairScheduler::Record(size_t index, const Sided<HarnessFigures>& figures) {
  const SuiteBenchmark& benchmark = builds_.benchmarks[index].Either();
  notes_.pairings[{benchmark.name, benchmark.package}] = methods_[index].value().pairing;
  const int64_t serial = pairs_in_layout_[index]++;
  // This also counts for a benchmark that the policy keeps out of the report.
  if (serial == 0) ++standings_[index].layouts;
  for (const Side side : {kBase, kNew})
    RETURN_IF_ERROR(
        journals_.Add(side, layout_ * kRoundsPerLayout + serial, index, benchmark, figures[side]));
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
      if (index == nullptr) continue;
      BenchmarkStanding& standing = standings_[*index];
      standing.has_regressed |= finding.verdict == Verdict::kRegressed;
      if (finding.exact || standing.is_open) continue;
      standing.layouts = std::max(standing.layouts, finding.sizes[kNew]);
      standing.is_open = finding.IsOpen();
      standing.estimate = std::expm1(finding.Badness()) - finding.threshold;
      standing.worst_case = finding.WorstCase() - finding.threshold;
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
