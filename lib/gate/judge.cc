#include "gate/judge.h"

#include <algorithm>
#include <cmath>

#include "analysis/past_runs.h"
#include "gate/direct_rules.h"
#include "gate/harness_advice.h"
#include "gate/timer_tick.h"
#include "os/parallel.h"
#include "stats/summary.h"
#include "text/number/parse.h"
#include "text/strings.h"

namespace benchsieve {
namespace {

double SignOf(Direction direction) { return direction == Direction::kHigher ? -1 : 1; }

Extent ExtentOf(const std::vector<double>& values, double sign) {
  double low = values[0];
  double high = values[0];
  for (const double value : values) {
    low = std::min(low, value);
    high = std::max(high, value);
  }
  const double median = low == high ? low : UnsortedQuantile(values, 0.5);
  return sign > 0 ? Extent{low, median, high} : Extent{-high, -median, -low};
}

std::vector<double> SignedLogs(std::vector<double> values, double sign) {
  for (double& value : values) value = sign * std::log(value);
  return values;
}

// A rate that stalls to zero now and then has no log there. The rule trims a fifth or more of the
// worst values anyway, so up to that many may count as the worst of the others.
void LiftStalls(std::vector<double>& values) {
  const auto stalls = static_cast<size_t>(std::ranges::count(values, 0.0));
  if (stalls == 0 || stalls > values.size() / 5) return;
  double lowest = INFINITY;
  for (const double value : values) lowest = value == 0 ? lowest : std::min(lowest, value);
  if (lowest > 0) std::ranges::replace(values, 0.0, lowest);
}

std::optional<double> RatioOf(double base, double next) {
  if (base == next) return 1;
  return base != 0 && next / base >= 0 ? std::optional(next / base) : std::nullopt;
}

void Record(const Decision& decision, Finding& finding) {
  const double change = SignOf(finding.direction) * decision.change;
  finding.verdict = decision.verdict;
  finding.suspect = decision.suspect;
  finding.advice = decision.advice;
  finding.learned = decision.learned;
  finding.ratio = std::exp(change);
  finding.levels[kBase] = std::exp(SignOf(finding.direction) * decision.base_level);
  finding.levels[kNew] = finding.levels[kBase] * *finding.ratio;
  finding.interval = {std::exp(change - decision.margin), std::exp(change + decision.margin)};
  finding.detectable = std::expm1(decision.detectable);
}

}  // namespace

Judge::Judge(const Matching& matching, const Catalog& catalog, GateReport& report)
    : catalog_(catalog),
      report_(report),
      back_to_back_(catalog.units.size(), report.options->from_store) {
  for (const UnitProperty& property : catalog.units.properties()) {
    if (property.key != kRoundsPerLayoutProperty) continue;
    const ParsedNumber<int64_t> rounds = ParseInteger(property.value);
    if (rounds.ok() && rounds.value > 0) rounds_per_layout_ = rounds.value;
  }
  for (const MatchedBenchmark& benchmark : matching.benchmarks) {
    for (const MatchedUnit& unit : benchmark.units) {
      if (!std::ranges::all_of(unit.sides, &SideSamples::has_rounds))
        back_to_back_[unit.unit] = true;
    }
  }
}

void Judge::Add(const MatchedBenchmark& benchmark, const BenchmarkId& id, const MatchedUnit& unit,
                const Criteria& criteria) {
  cases_.push_back({&benchmark, &unit, criteria.exact});
  report_.findings.push_back(
      Finding{.benchmark = id,
              .former = benchmark.former,
              .unit = criteria.name,
              .direction = criteria.direction,
              .threshold = criteria.threshold,
              .action = criteria.action,
              .reason = criteria.rule == nullptr ? std::string_view() : criteria.rule->reason});
}

bool Judge::ExamineAgainstPast(Case& examined, Finding& finding) const {
  const MatchedUnit& unit = *examined.unit;
  if (unit.past.empty() || examined.exact_unit) return false;
  Sided<std::vector<double>> values = {{{}, unit.sides[kNew].values}};
  std::vector<size_t> run_sizes;
  for (const std::vector<double>& run : unit.past) {
    // A run with a zero has no log, and the others can do without it.
    if (std::ranges::min(run) <= 0) continue;
    values[kBase].insert(values[kBase].end(), run.begin(), run.end());
    run_sizes.push_back(run.size());
  }
  if (finding.direction == Direction::kHigher) LiftStalls(values[kNew]);
  const std::vector<double>& last = unit.past.back();
  if (run_sizes.size() < kLeastCommitsToLearn || std::ranges::min(last) <= 0 ||
      std::ranges::min(values[kNew]) <= 0)
    return false;

  if (report_.options->keep_samples) finding.samples = {last, unit.sides[kNew].values};
  finding.sizes = {last.size(), values[kNew].size()};
  finding.medians = {UnsortedQuantile(last, 0.5), UnsortedQuantile(values[kNew], 0.5)};
  const double sign = SignOf(finding.direction);
  examined.samples = {.base = SignedLogs(std::move(values[kBase]), sign),
                      .next = SignedLogs(std::move(values[kNew]), sign),
                      .threshold = std::log1p(finding.threshold),
                      .run_sizes = std::move(run_sizes)};
  return true;
}

void Judge::Examine(Case& examined, Finding& finding) const {
  if (ExamineAgainstPast(examined, finding)) return;
  const MatchedUnit& unit = *examined.unit;
  if (report_.options->keep_samples) {
    finding.samples = {unit.sides[kBase].values, unit.sides[kNew].values};
  }
  const bool interleaved = !back_to_back_[unit.unit];
  Sided<std::vector<double>> values;
  if (interleaved) values = ValuesByRound(unit.sides, rounds_per_layout_, examined.dropped_rounds);
  if (report_.options->keep_samples) finding.paired = values;
  SampleFacts facts = {
      .exact_unit = examined.exact_unit,
      .all_positive = true,
      .other_machine = examined.benchmark->machine_differs && !report_.options->same_machine,
      .lacks_common_rounds = interleaved && values[kBase].empty()};
  if (values[kBase].empty()) values = {unit.sides[kBase].values, unit.sides[kNew].values};

  const double sign = SignOf(finding.direction);
  for (const Side side : {kBase, kNew}) {
    if (finding.direction == Direction::kHigher && !facts.exact_unit) LiftStalls(values[side]);
    const Extent extent = examined.extents[side] = facts.extents[side] =
        ExtentOf(values[side], sign);
    finding.sizes[side] = values[side].size();
    finding.levels[side] = finding.medians[side] = sign * extent.median;
    facts.all_positive &= sign * extent.best > 0 && sign * extent.worst > 0;
  }
  finding.ratio = RatioOf(finding.medians[kBase], finding.medians[kNew]);

  if (DecideDirectly(facts, finding)) return;
  examined.samples = {SignedLogs(std::move(values[kBase]), sign),
                      SignedLogs(std::move(values[kNew]), sign), std::log1p(finding.threshold)};
}

Design Judge::DesignOf(const Case& examined) const {
  if (!examined.samples.run_sizes.empty()) return Design::kHistory;
  if (back_to_back_[examined.unit->unit]) return Design::kBackToBack;
  return rounds_per_layout_ > 0 ? Design::kLayouts : Design::kRounds;
}

void Judge::Note(size_t index) {
  Case& examined = cases_[index];
  Finding& finding = report_.findings[index];
  dropped_rounds_ |= examined.dropped_rounds;
  if (!examined.samples.base.empty()) {
    Pending& pending = pending_[{examined.unit->unit, DesignOf(examined)}];
    pending.findings.push_back(index);
    pending.signs.push_back(SignOf(finding.direction));
    pending.samples.push_back(std::move(examined.samples));
  } else if (finding.exact) {
    exact_.push_back({examined.benchmark, examined.extents, &finding});
  } else if (finding.advice.kind == Advice::Kind::kSameMachine) {
    report_.other_machine = true;
  } else if (finding.advice.kind == Advice::Kind::kRepeat) {
    ++single_values_;
    const KeyValues& keys = examined.benchmark->keys;
    if (!keys.empty() && keys.back().first != kPackageKey) splitting_key_ = keys.back().first;
  }
}

void Judge::Finish(double false_alarms) {
  ParallelFor(cases_.size(), [&](Tasks& tasks) {
    while (const auto index = tasks.Next()) {
      Examine(cases_[*index], report_.findings[*index]);
    }
  });
  for (size_t index = 0; index < cases_.size(); ++index) Note(index);
  AllowForAllocationFlicker(exact_);

  ErrorBudget budget = {.false_alarms = false_alarms, .comparisons = 0};
  for (const auto& [kind, pending] : pending_) budget.comparisons += pending.samples.size();
  StudentT student;
  for (auto& [kind, pending] : pending_) {
    const auto [unit, design] = kind;
    const bool interleaved = design == Design::kRounds || design == Design::kLayouts;
    AllowForTimerTick(pending.samples, pending.signs, catalog_.units[unit], interleaved);
    const UnitDecisions result = ApplyRule(pending.samples, design, budget, student);
    report_.unsteady |= result.unsteady;
    for (size_t i = 0; i < result.decisions.size(); ++i) {
      Finding& finding = report_.findings[pending.findings[i]];
      Record(result.decisions[i], finding);
      finding.back_to_back = !interleaved;
      finding.drift_unknown =
          design == Design::kBackToBack && result.decisions.size() < kLeastToPool;
    }
  }
  if (single_values_ > 0) {
    report_.warnings.push_back(
        {.message = Concat(
             "a single value on a side leaves ", Counted(single_values_, "comparison"),
             " inconclusive; ", HowToRepeat(catalog_),
             splitting_key_.empty() ? "" : ", or pool them with --ignore ", splitting_key_)});
  }
  if (dropped_rounds_) {
    report_.warnings.push_back({.message = "rounds that only one side has are left out"});
  }
}

}  // namespace benchsieve
