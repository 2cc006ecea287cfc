#include "gate/rule.h"

#include <algorithm>
#include <cmath>
#include <functional>

#include "os/parallel.h"
#include "stats/summary.h"
#include "stats/trimmed_mean.h"

namespace benchsieve {
namespace {

// With fewer comparisons a unit says too little about its own noise.
constexpr size_t kLeastToPool = 8;
constexpr size_t kLeastToPair = 5;
// With fewer values on a side, the two sides must not overlap.
constexpr size_t kLeastToOverlap = 8;
const double kMostDrift = std::log(2.5);

// A change and its uncertainty.
struct Change {
  double size;
  double error;  // One standard error.
  double freedom;
  double own_margin;    // Half the interval of this comparison alone.
  double suite_margin;  // What chance could give to any one of the suite.
};

// What back-to-back runs may differ by with no change in the code.
struct Drift {
  double bursts = 0;
  double shift = 0;
  double mirror = 0;
};

// Interference only ever slows a run, so only the worst values are dropped.
MeanEstimate UnpairedChange(const LogSamples& samples) {
  const MeanEstimate base = TrimmedMean(samples.base, 0, 3 * samples.base.size() / 10);
  const MeanEstimate next = TrimmedMean(samples.next, 0, 3 * samples.next.size() / 10);
  return {next.mean - base.mean, next.variance + base.variance, next.freedom + base.freedom};
}

MeanEstimate PairedChange(const LogSamples& samples) {
  std::vector<double> differences(samples.base.size());
  std::ranges::transform(samples.next, samples.base, differences.begin(), std::minus());
  const size_t drop = differences.size() / 5;
  return TrimmedMean(std::move(differences), drop, drop);
}

// Among hundreds of small samples some look steady by luck, so each variance is pulled up towards
// the unit's median, and never down.
void BorrowVariance(std::span<MeanEstimate> estimates) {
  constexpr double kBorrowedFreedom = 3;
  const double typical = QuantileOfMember(estimates, 0.5, &MeanEstimate::variance);
  for (auto& [mean, variance, freedom] : estimates) {
    const double sum = kBorrowedFreedom * typical + freedom * variance;
    freedom += kBorrowedFreedom;
    variance = std::max(variance, sum / freedom);
  }
}

std::vector<Change> EstimateChanges(std::span<const LogSamples> unit,
                                    MeanEstimate (*estimate)(const LogSamples&),
                                    const ErrorBudget& budget, StudentT& student) {
  std::vector<MeanEstimate> estimates(unit.size());
  ShareOut(unit.size(), [&](Tasks& tasks) {
    while (const auto index = tasks.Next()) estimates[*index] = estimate(unit[*index]);
  });
  if (unit.size() >= kLeastToPool) BorrowVariance(estimates);
  const double share = budget.false_alarms / static_cast<double>(budget.comparisons);
  std::vector<Change> changes;
  changes.reserve(unit.size());
  for (const auto& [mean, variance, freedom] : estimates) {
    const double error = std::sqrt(variance);
    changes.push_back({mean, error, freedom,
                       student.Exceeded(budget.false_alarms / 2, freedom) * error,
                       student.Exceeded(share, freedom) * error});
  }
  return changes;
}

// Pairing cancels a wandering machine, but wastes degrees of freedom on a steady one.
std::vector<Change> BestChanges(std::span<const LogSamples> unit, bool interleaved,
                                const ErrorBudget& budget, StudentT& student) {
  std::vector<Change> unpaired = EstimateChanges(unit, UnpairedChange, budget, student);
  const auto too_few = [](const LogSamples& samples) { return samples.base.size() < kLeastToPair; };
  if (!interleaved || std::ranges::any_of(unit, too_few)) return unpaired;
  std::vector<Change> paired = EstimateChanges(unit, PairedChange, budget, student);
  const bool pairing_helps = QuantileOfMember(paired, 0.5, &Change::suite_margin) <
                             QuantileOfMember(unpaired, 0.5, &Change::suite_margin);
  return pairing_helps ? paired : unpaired;
}

// How far above its best value a sample stays for two repetitions in a row.
double BurstOf(std::span<const double> values) {
  const double best = std::ranges::min(values);
  double highest = best;
  for (size_t i = 1; i < values.size(); ++i) {
    highest = std::max(highest, std::min(values[i - 1], values[i]));
  }
  return highest - best;
}

double TypicalBurst(std::span<const LogSamples> unit) {
  std::vector<double> bursts;
  for (const LogSamples& samples : unit) {
    bursts.insert(bursts.end(), {BurstOf(samples.base), BurstOf(samples.next)});
  }
  return UnsortedQuantile(bursts, 0.9);
}

Drift DriftOf(std::span<const Change> changes, double burst, StudentT& student) {
  Drift drift;
  if (burst > std::log(1.15)) drift.bursts = std::min(3 * burst, kMostDrift);
  if (changes.size() < kLeastToPool) return drift;

  const double most_shift = std::max(std::log(1.10), drift.bursts);
  double common = QuantileOfMember(changes, 0.5, &Change::size);
  drift.shift = std::clamp(common, 0.0, most_shift);
  if (common > most_shift) common = 0;

  // Drift goes both ways, so the largest unexplained speed-up shows how large a slowdown it can
  // fake. Without the limit, one real speed-up would hide every regression.
  double unexplained = 0;
  for (const Change& change : changes) {
    const double chance = student.Exceeded(1 / static_cast<double>(changes.size()), change.freedom);
    unexplained = std::max(unexplained, common - change.size - chance * change.error);
  }
  drift.mirror = std::min({3 * unexplained, 2 * burst, kMostDrift});
  return drift;
}

// The size above which a change from `base` to `next` is beyond doubt and beyond the threshold.
double Bar(const Change& change, std::span<const double> base, std::span<const double> next,
           double threshold, const Drift& drift) {
  const double least_real = std::max({threshold, drift.bursts, drift.mirror});
  const double bar = drift.shift + std::max(change.suite_margin, change.own_margin + least_real);
  if (std::min(base.size(), next.size()) >= kLeastToOverlap) return bar;
  const double gap = std::ranges::min(next) - std::ranges::max(base);
  return std::max(bar, change.size - gap);
}

Change Reversed(Change change) {
  change.size = -change.size;
  return change;
}

// `reverse_drift` is that with the two sides exchanged.
Verdict Decide(const LogSamples& samples, const Change& change, const Drift& drift,
               const Drift& reverse_drift) {
  const auto& [base, next, threshold] = samples;
  if (change.size > Bar(change, base, next, threshold, drift)) return Verdict::kRegressed;
  if (-change.size > Bar(Reversed(change), next, base, threshold, reverse_drift)) {
    return Verdict::kImproved;
  }
  const bool rules_out_slowdown = change.size + change.own_margin + drift.bursts <= threshold;
  return rules_out_slowdown ? Verdict::kUnchanged : Verdict::kInconclusive;
}

// Margins shrink with the square root of the repetitions.
Advice Advise(const LogSamples& samples, const Change& change, bool unsteady) {
  constexpr double kMostAdvised = 100;
  if (Decide(samples, change, {}, {}) != Verdict::kInconclusive) return {Advice::Kind::kInterleave};
  double excess = change.own_margin / std::abs(change.size - samples.threshold);
  if (change.size >= samples.threshold)
    excess = std::max(excess, change.suite_margin / change.size);
  const size_t taken = std::min(samples.base.size(), samples.next.size());
  const double needed = std::ceil(static_cast<double>(taken) * excess * excess);
  if (!(needed <= kMostAdvised)) return {Advice::Kind::kTooClose};
  // No number of repetitions in a row would shrink the allowance for bursts.
  return {unsteady ? Advice::Kind::kInterleave : Advice::Kind::kRepeat,
          std::max({static_cast<size_t>(needed), kLeastAdvisedRepetitions, taken + 1})};
}

}  // namespace

UnitRulings ApplyRule(std::span<const LogSamples> unit, bool interleaved, const ErrorBudget& budget,
                      StudentT& student) {
  if (unit.empty()) return {};
  const std::vector<Change> changes = BestChanges(unit, interleaved, budget, student);
  Drift drift, reverse_drift;
  if (!interleaved) {
    const double burst = TypicalBurst(unit);
    std::vector<Change> reversed(changes.size());
    std::ranges::transform(changes, reversed.begin(), Reversed);
    drift = DriftOf(changes, burst, student);
    reverse_drift = DriftOf(reversed, burst, student);
  }

  UnitRulings result = {.unsteady = drift.bursts > 0};
  for (size_t i = 0; i < unit.size(); ++i) {
    const LogSamples& samples = unit[i];
    const Change& change = changes[i];
    Ruling ruling = {
        .verdict = Decide(samples, change, drift, reverse_drift),
        .change = change.size,
        .margin = change.own_margin + drift.bursts,
        .detectable = Bar(change, samples.base, samples.next, samples.threshold, drift)};
    if (ruling.verdict == Verdict::kInconclusive) {
      ruling.suspect = change.size > std::max(change.own_margin, samples.threshold);
      ruling.advice = Advise(samples, change, result.unsteady);
    }
    result.rulings.push_back(ruling);
  }
  return result;
}

}  // namespace benchsieve
