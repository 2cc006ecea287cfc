#include "gate/history_rule.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <set>

#include "stats/partition.h"
#include "stats/prefix_sums.h"
#include "stats/summary.h"
#include "stats/trimmed_mean.h"

namespace benchsieve {
namespace {

// The chance that noise alone starts a new stretch at one commit.
constexpr double kChanceOfFalseStep = 4e-4;
// The suite's typical scatter counts for as much as this many more commits.
constexpr double kWeightOfSuite = 4;

// A commit that was clearly worse than those before and after it, which agree.
struct Spike {
  size_t age;  // In commits before the last.
  double height;
};

// What the earlier runs of one benchmark show.
struct Past {
  std::vector<double> levels;  // The median of each run, less that of the last.
  double last_level = 0;
  double rough_variance = 0;  // From neighbouring runs, and so blind to a few steps.
  double run_variance = 0;    // The part that a typical run's own repetitions explain.
  double value_variance = 0;  // The same for a single repetition.

  size_t steady = 0;  // The length of the latest stretch.
  double steady_level = 0;
  double variance = 0;  // Of a run about its stretch's level.
  double freedom = 0;
  std::vector<Spike> spikes;
};

double VarianceOfCentre(std::span<const double> run) {
  if (run.size() < 2) return 0;
  return TrimmedMean({run.begin(), run.end()}, run.size() / 4, run.size() / 4).variance;
}

Past SurveyRuns(const LogSamples& samples) {
  // The median distance between two normal values, in standard deviations.
  constexpr double kMedianDistance = 0.9539;
  Past past;
  std::vector<double> run_variances, value_variances, distances;
  std::span<const double> rest = samples.base;
  for (const size_t size : samples.run_sizes) {
    const std::span<const double> run = rest.first(size);
    rest = rest.subspan(size);
    const double level = UnsortedQuantile({run.begin(), run.end()}, 0.5);
    if (!past.levels.empty()) distances.push_back(std::abs(level - past.levels.back()));
    past.levels.push_back(level);
    run_variances.push_back(VarianceOfCentre(run));
    value_variances.push_back(run_variances.back() * static_cast<double>(size));
  }
  past.last_level = past.levels.back();
  for (double& level : past.levels) level -= past.last_level;
  past.run_variance = UnsortedQuantile(std::move(run_variances), 0.5);
  past.value_variance = UnsortedQuantile(std::move(value_variances), 0.5);
  past.rough_variance =
      std::max({std::pow(UnsortedQuantile(std::move(distances), 0.5) / kMedianDistance, 2),
                past.run_variance, samples.least_base_variance});
  return past;
}

// A benchmark may look steady by luck, so its variance is pulled up towards the suite's. It is
// never pulled down, and one that is far noisier than the others gains no freedom from them.
void ShrinkTowards(double typical, double& variance, double& freedom) {
  const double weight = kWeightOfSuite * (variance > typical ? typical / variance : 1);
  variance = std::max(variance, (weight * typical + freedom * variance) / (weight + freedom));
  freedom += weight;
}

void FindStretches(std::optional<double> typical_variance, StudentT& student, Past& past) {
  // Equal values have no scatter, and yet must be cheaper in one stretch than in many.
  constexpr double kLeastPenalty = 1e-12;
  const size_t runs = past.levels.size();
  double variance = past.rough_variance;
  auto freedom = static_cast<double>(runs - 1);
  if (typical_variance) {
    ShrinkTowards(*typical_variance, variance, freedom);
    variance = std::max(variance, *typical_variance);
  }
  const double penalty =
      variance * std::pow(student.Exceeded(kChanceOfFalseStep / 2, std::round(freedom)), 2);
  const std::vector<size_t> bounds =
      BestPartition(past.levels, std::max(penalty, kLeastPenalty), 1);

  const PrefixSums sums(past.levels);
  const auto stretch = [&](size_t index) { return Slice{bounds[index], bounds[index + 1]}; };
  const size_t stretches = bounds.size() - 1;
  double squared_error = 0;
  for (size_t i = 0; i < stretches; ++i) {
    squared_error += sums.SquaredError(stretch(i));
    if (i == 0 || i + 1 == stretches || stretch(i).size() > 1) continue;
    const double before = sums.Mean(stretch(i - 1));
    const double after = sums.Mean(stretch(i + 1));
    const double height = sums.Mean(stretch(i)) - std::min(before, after);
    if (std::abs(after - before) < height / 2)
      past.spikes.push_back({runs - 1 - bounds[i], height});
  }
  past.steady = stretch(stretches - 1).size();
  past.steady_level = sums.Mean(stretch(stretches - 1));
  past.freedom = std::max(1.0, static_cast<double>(runs - stretches));
  past.variance = squared_error / past.freedom;
}

double HighestOf(std::span<const Spike> spikes) {
  return spikes.empty() ? 0 : std::ranges::max(spikes, {}, &Spike::height).height;
}

// A rare spike is a regression that was reverted. Frequent ones are a habit of the machine, and any
// benchmark may have the next.
double SpikeOfMachine(std::span<const Past> pasts) {
  constexpr size_t kLeastSpikyCommits = 3;
  std::set<size_t> ages;
  size_t runs = 0;
  double highest = 0;
  for (const Past& past : pasts) {
    for (const Spike& spike : past.spikes) ages.insert(spike.age);
    runs = std::max(runs, past.levels.size());
    highest = std::max(highest, HighestOf(past.spikes));
  }
  return ages.size() >= std::max(kLeastSpikyCommits, runs / 10) ? highest : 0;
}

Decision DecideByPast(const LogSamples& samples, const Past& past, double spike_of_machine,
                      const ErrorBudget& budget, StudentT& student) {
  // A new run with fewer or noisier repetitions than usual is less certain than the history shows.
  const double own_variance =
      std::max(VarianceOfCentre(samples.next),
               past.value_variance / static_cast<double>(samples.next.size()));
  const double base_variance = std::max(past.variance, samples.least_base_variance);
  const double new_variance = std::max(
      past.variance + std::max(0.0, own_variance - past.run_variance), samples.least_new_variance);
  const double error =
      std::sqrt(new_variance + std::max(base_variance / static_cast<double>(past.steady),
                                        samples.least_base_variance));
  // Quantiles are slow to find, and this way many benchmarks share one.
  const double freedom = std::floor(4 * past.freedom) / 4;
  const double share = budget.false_alarms / static_cast<double>(budget.comparisons);
  const double margin = student.Exceeded(budget.false_alarms / 2, freedom) * error;
  const double certain =
      std::max(student.Exceeded(share, freedom) * error, margin + samples.threshold);
  // The last commits may hold a step too small to start a stretch. So a change must also stand out
  // from the last commit alone, or it would get the blame for that step.
  const double from_last =
      student.Exceeded(budget.false_alarms, freedom) * std::sqrt(new_variance + base_variance);
  const double spike =
      std::max(spike_of_machine, past.spikes.size() > 1 ? HighestOf(past.spikes) : 0);

  Decision decision = {
      .base_level = past.last_level + past.steady_level,
      .change = UnsortedQuantile(samples.next, 0.5) - past.last_level - past.steady_level,
      .margin = margin,
      .detectable =
          std::max({certain, from_last - past.steady_level, std::min(spike, kMostDrift) + margin}),
      .learned = Learned{past.levels.size(), past.steady, std::expm1(std::sqrt(past.variance))}};
  if (decision.change > decision.detectable) {
    decision.verdict = Verdict::kRegressed;
  } else if (-decision.change > std::max(certain, from_last + past.steady_level)) {
    decision.verdict = Verdict::kImproved;
  } else if (decision.change + margin <= samples.threshold) {
    decision.verdict = Verdict::kUnchanged;
  } else {
    decision.suspect = decision.change > std::max(margin, samples.threshold);
    decision.advice = {Advice::Kind::kInterleave};
  }
  return decision;
}

}  // namespace

UnitDecisions JudgeAgainstHistory(std::span<const LogSamples> unit, const ErrorBudget& budget,
                                  StudentT& student) {
  std::vector<Past> pasts(unit.size());
  std::ranges::transform(unit, pasts.begin(), SurveyRuns);
  const auto typical = [&](double Past::*member) {
    return unit.size() >= kLeastToPool ? std::optional(QuantileOfMember(pasts, 0.5, member))
                                       : std::nullopt;
  };
  const std::optional<double> rough_variance = typical(&Past::rough_variance);
  for (Past& past : pasts) FindStretches(rough_variance, student, past);
  if (const std::optional<double> variance = typical(&Past::variance)) {
    for (Past& past : pasts) ShrinkTowards(*variance, past.variance, past.freedom);
  }
  const double spike = SpikeOfMachine(pasts);
  UnitDecisions result;
  for (size_t i = 0; i < unit.size(); ++i)
    result.decisions.push_back(DecideByPast(unit[i], pasts[i], spike, budget, student));
  return result;
}

}  // namespace benchsieve
