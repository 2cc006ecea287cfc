#include "gate/rule.h"

#include <algorithm>
#include <cmath>

#include "gate/history_rule.h"
#include "os/parallel.h"
#include "stats/summary.h"
#include "stats/trimmed_mean.h"

namespace benchsieve {
namespace {

constexpr size_t kLeastToPair = 5;
// With fewer values on a side, the two sides must not overlap.
constexpr size_t kLeastToOverlap = 8;
const double kColdStart = std::log(1.3);

struct Estimate {
  double base_level;
  MeanEstimate change;
};

// A change and its uncertainty.
struct Change {
  double base_level;
  double size;
  double error;         // One standard error.
  double own_margin;    // Half the interval of this comparison alone.
  double suite_margin;  // What chance could give to any one of the suite.
};

// What runs made back to back may differ by with no change in the code.
struct Drift {
  bool unsteady = false;
  double of_benchmark = 0;  // How far one benchmark may stray from the others.
  double common = 0;        // The median change of the unit.
  double most_common = 0;   // How much of a common change is put down to the machine.
};

Estimate UnpairedChange(const LogSamples& samples) {
  const MeanEstimate base = TrimmedMean(samples.base, 0, WorstToDrop(samples.base.size()));
  const MeanEstimate next = TrimmedMean(samples.next, 0, WorstToDrop(samples.next.size()));
  const double variance = std::max(base.variance, samples.least_base_variance) +
                          std::max(next.variance, samples.least_new_variance);
  return {base.mean, {next.mean - base.mean, variance, next.freedom + base.freedom}};
}

// The levels are those of the rounds whose differences are kept.
Estimate PairedChange(const LogSamples& samples) {
  std::vector<std::pair<double, double>> rounds;  // The difference, and the base's value.
  std::vector<double> differences;
  for (size_t i = 0; i < samples.base.size(); ++i) {
    differences.push_back(samples.next[i] - samples.base[i]);
    rounds.emplace_back(differences.back(), samples.base[i]);
  }
  std::ranges::sort(rounds);
  const size_t drop = rounds.size() / 5;
  double base_total = 0;
  for (size_t i = drop; i + drop < rounds.size(); ++i) base_total += rounds[i].second;
  MeanEstimate change = TrimmedMean(std::move(differences), drop, drop);
  change.variance =
      std::max(change.variance, samples.least_base_variance + samples.least_new_variance);
  return {base_total / static_cast<double>(rounds.size() - 2 * drop), change};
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
                                    Estimate (*estimate)(const LogSamples&),
                                    const ErrorBudget& budget, StudentT& student) {
  std::vector<MeanEstimate> estimates(unit.size());
  std::vector<double> base_levels(unit.size());
  ParallelFor(unit.size(), [&](Tasks& tasks) {
    while (const auto index = tasks.Next()) {
      const Estimate own = estimate(unit[*index]);
      base_levels[*index] = own.base_level;
      estimates[*index] = own.change;
    }
  });
  if (unit.size() >= kLeastToPool) BorrowVariance(estimates);
  const double share = budget.false_alarms / static_cast<double>(budget.comparisons);
  std::vector<Change> changes;
  changes.reserve(unit.size());
  for (const auto& [mean, variance, freedom] : estimates) {
    const double error = std::sqrt(variance);
    changes.push_back({base_levels[changes.size()], mean, error,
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

// There are two measures of drift: bursts within samples, and the scatter of the benchmarks'
// changes beyond their standard errors. Plain noise inflates the first and real changes inflate the
// second, so the smaller is believed, unless both are clearly large.
Drift DriftOf(std::span<const Change> changes, double burst) {
  constexpr double kDeviationsPerMad = 1.4826;
  constexpr size_t kLeastToScatter = 3;
  const bool pools = changes.size() >= kLeastToPool;
  Drift drift = {.common = pools ? QuantileOfMember(changes, 0.5, &Change::size) : 0,
                 .most_common = std::max(std::log(1.10), burst)};
  std::vector<double> distances;
  distances.reserve(changes.size());
  for (const Change& change : changes) distances.push_back(std::abs(change.size - drift.common));
  const double scatter = kDeviationsPerMad * UnsortedQuantile(std::move(distances), 0.5);
  const double noise = QuantileOfMember(changes, 0.5, &Change::error);
  const double excess = pools ? std::sqrt(std::max(0.0, scatter * scatter - noise * noise)) : 0;

  drift.unsteady = changes.size() >= kLeastToScatter && burst > std::log(1.15) &&
                   scatter > (1 + 3 / std::sqrt(changes.size())) * noise;
  const double allowance =
      drift.unsteady ? std::max(3 * burst, 5 * excess) : std::min(3 * burst, 5 * excess);
  drift.of_benchmark = std::min(allowance, kMostDrift);
  return drift;
}

// The value that all of the other side must be worse than, if the samples are small. Back to back,
// the values that the estimate drops are set aside. In rounds that would cost false alarms on noise
// with two modes, so only a first round that is far slower than all others is.
double WorstThatCounts(std::span<const double> values, bool interleaved) {
  if (!interleaved) {
    std::vector<double> sorted(values.begin(), values.end());
    std::ranges::sort(sorted);
    return sorted[sorted.size() - 1 - WorstToDrop(sorted.size())];
  }
  const double worst_later = std::ranges::max(values.subspan(1));
  const bool starts_cold = WorstToDrop(values.size()) > 0 && values[0] > worst_later + kColdStart;
  return starts_cold ? worst_later : std::max(values[0], worst_later);
}

// One comparison, and the conditions under which it was measured.
class ChangeTest {
 public:
  ChangeTest(const LogSamples& samples, const Change& change, const Drift& drift, bool interleaved)
      : samples_(samples), change_(change), drift_(drift), interleaved_(interleaved) {}

  double Margin() const { return change_.own_margin + (drift_.unsteady ? drift_.of_benchmark : 0); }

  // The size above which a change is beyond doubt and beyond the threshold. `sign` is 1 for a
  // slowdown, and -1 for a speed-up.
  double LeastCertain(double sign) const {
    const double shift = std::clamp(sign * drift_.common, 0.0, drift_.most_common);
    const double least_real = std::max(samples_.threshold, drift_.of_benchmark);
    const double least = shift + std::max(change_.suite_margin, change_.own_margin + least_real);
    const std::vector<double>& better = sign > 0 ? samples_.base : samples_.next;
    const std::vector<double>& worse = sign > 0 ? samples_.next : samples_.base;
    if (std::min(better.size(), worse.size()) >= kLeastToOverlap) return least;
    const double gap = std::ranges::min(worse) - WorstThatCounts(better, interleaved_);
    return std::max(least, sign * change_.size - gap);
  }

  Verdict Decide() const {
    if (change_.size > LeastCertain(1)) return Verdict::kRegressed;
    if (-change_.size > LeastCertain(-1)) return Verdict::kImproved;
    return change_.size + Margin() <= samples_.threshold ? Verdict::kUnchanged
                                                         : Verdict::kInconclusive;
  }

 private:
  const LogSamples& samples_;
  const Change& change_;
  const Drift drift_;
  const bool interleaved_;
};

// Margins shrink with the square root of the repetitions.
Advice Advise(const LogSamples& samples, const Change& change, bool interleaved, bool unsteady) {
  constexpr double kMostAdvised = 100;
  if (ChangeTest(samples, change, {}, interleaved).Decide() != Verdict::kInconclusive)
    return {Advice::Kind::kInterleave};
  // Repeating does not shrink the error of a coarse timer.
  const double rounding = samples.least_base_variance + samples.least_new_variance;
  if (rounding > 0.99 * change.error * change.error && rounding > 0)
    return {Advice::Kind::kCoarseTimer};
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

// Each comparison is judged by its own values alone, so that a verdict stays once it is given.
UnitDecisions JudgeLayouts(std::span<const LogSamples> unit, const ErrorBudget& budget,
                           StudentT& student) {
  // Looking after every one of hundreds of layouts makes a rare error about this much likelier.
  constexpr double kCostOfLooking = 25;
  constexpr double kCostForInterval = 5;
  const double share = budget.false_alarms / static_cast<double>(budget.comparisons);
  UnitDecisions result;
  for (const LogSamples& samples : unit) {
    const auto [base_level, change] = PairedChange(samples);
    const double error = std::sqrt(change.variance);
    const double margin =
        student.Exceeded(budget.false_alarms / 2 / kCostForInterval, change.freedom) * error;
    const double certain = student.Exceeded(share / kCostOfLooking, change.freedom) * error;
    Decision decision = {.base_level = base_level,
                         .change = change.mean,
                         .margin = margin,
                         .detectable = std::max(certain, margin + samples.threshold)};
    if (std::abs(change.mean) > decision.detectable) {
      decision.verdict = change.mean > 0 ? Verdict::kRegressed : Verdict::kImproved;
    } else if (change.mean + margin <= samples.threshold) {
      decision.verdict = Verdict::kUnchanged;
    } else {
      decision.suspect = change.mean > std::max(margin, samples.threshold);
      decision.advice = {Advice::Kind::kMoreTime};
    }
    result.decisions.push_back(decision);
  }
  return result;
}

}  // namespace

UnitDecisions ApplyRule(std::span<const LogSamples> unit, Design design, const ErrorBudget& budget,
                        StudentT& student) {
  if (unit.empty()) return {};
  if (design == Design::kLayouts) return JudgeLayouts(unit, budget, student);
  if (design == Design::kHistory) return JudgeAgainstHistory(unit, budget, student);
  const bool interleaved = design == Design::kRounds;
  const std::vector<Change> changes = BestChanges(unit, interleaved, budget, student);
  const Drift drift = interleaved ? Drift() : DriftOf(changes, TypicalBurst(unit));
  UnitDecisions result = {.unsteady = drift.unsteady};
  for (size_t i = 0; i < unit.size(); ++i) {
    const LogSamples& samples = unit[i];
    const Change& change = changes[i];
    const ChangeTest test(samples, change, drift, interleaved);
    Decision decision = {.verdict = test.Decide(),
                         .base_level = change.base_level,
                         .change = change.size,
                         .margin = test.Margin(),
                         .detectable = test.LeastCertain(1)};
    if (decision.verdict == Verdict::kInconclusive) {
      decision.suspect = change.size > std::max(change.own_margin, samples.threshold);
      decision.advice = Advise(samples, change, interleaved, result.unsteady);
    }
    result.decisions.push_back(decision);
  }
  return result;
}

}  // namespace benchsieve
