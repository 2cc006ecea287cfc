// A partition with a low penalty proposes shifts. Then the weakest is dropped, again and again,
// until each that is left can be explained neither by noise nor by outliers that happen to come in
// a row.

#include "trend/segmentation.h"

#include <algorithm>
#include <cmath>

#include "stats/partition.h"

namespace benchsieve::trend {
namespace {

constexpr size_t kLeastSegment = 3;

double LogChoose(size_t all, size_t some) {
  const auto log_factorial = [](size_t n) { return std::lgamma(static_cast<double>(n) + 1); };
  return log_factorial(all) - log_factorial(some) - log_factorial(all - some);
}

// Approximates the logarithm of the binomial chance of `hits` or more in `trials`.
double LogChanceOfHits(size_t hits, size_t trials, double rate) {
  const auto k = static_cast<double>(hits);
  const auto n = static_cast<double>(trials);
  if (k <= n * rate) return 0;
  const double exactly = LogChoose(trials, hits) + k * std::log(rate) + (n - k) * std::log1p(-rate);
  // The later terms fall faster than a geometric series.
  return std::min(0.0, exactly - std::log1p(-(n - k) * rate / ((k + 1) * (1 - rate))));
}

// Returns the logarithm of Fisher's exact test, which needs no rate: the chance of `hits` or more
// in `trials` values drawn from `all`, of which `hits + others` are hits.
double LogChanceInShuffle(size_t hits, size_t trials, size_t others, size_t all) {
  const size_t marked = hits + std::min(others, all - trials);
  if (hits * all <= marked * trials) return 0;
  const auto log_exactly = [&](size_t k) {
    return LogChoose(marked, k) + LogChoose(all - marked, trials - k) - LogChoose(all, trials);
  };
  const double first = log_exactly(hits);
  double total = 1;
  for (size_t k = hits + 1; k <= std::min(trials, marked); ++k) {
    total += std::exp(log_exactly(k) - first);
  }
  return std::min(0.0, first + std::log(total));
}

// Fits a mean to each segment, and tests shifts between them against the noise and the outliers
// that remain. The segments may stop short of the end of the series.
class LevelFit {
 public:
  LevelFit(const ScaledSeries& scaled, const PrefixSums& sums, const SuiteNoise& suite,
           std::span<const Slice> segments)
      : scaled_(scaled), sums_(sums), suite_(suite), size_(segments.back().end) {
    std::vector<double> residuals(size_);
    for (const Slice segment : segments) {
      const double mean = sums.Mean(segment);
      for (size_t i = segment.begin; i < segment.end; ++i) {
        residuals[i] = scaled.Standardise(scaled.clean()[i] - mean, i);
        const double off = scaled.raw()[i] - mean;
        if (std::abs(off) > scaled.OutlierDistanceAt(i)) outliers_.push_back(off);
      }
    }
    std::ranges::sort(outliers_);
    residual_ = ResidualNoiseOf(residuals, segments.size(), suite);
  }

  const ResidualNoise& residual() const { return residual_; }

  // Returns the evidence for a shift between two neighbouring segments. Above 1 it is significant.
  double Strength(Slice left, Slice right) const {
    const Slice shorter = left.size() < right.size() ? left : right;
    const Slice longer = left.size() < right.size() ? right : left;
    // A segment in the middle could have had any place and length, so it counts as more tests.
    const bool at_edge = shorter.begin == 0 || shorter.end == size_;
    const double tests = static_cast<double>(size_) * (at_edge ? 1.5 : 12);
    const double level = sums_.Mean(longer);
    const double shift = sums_.Mean(shorter) - level;
    const double against_noise =
        StrengthAgainstNoise(shift, VarianceOfMean(shorter), longer, right.begin, tests);
    // Chance puts only a few outliers in a row, and few such short rows touch an end of the series.
    const double rows =
        at_edge ? std::min(tests, 4.0 * static_cast<double>(shorter.size())) : tests;
    return std::min(against_noise, StrengthAgainstOutliers(shorter, level, shift, shift / 2, rows));
  }

  // Returns the evidence that the raw values of `tail` left the level of the `last` segment, first
  // against noise and then against outliers.
  std::pair<double, double> TailStrength(Slice last, Slice tail) const {
    // The tail gets a quarter of the series' chance of a false alarm, half for each of its lengths.
    constexpr double kTests = 8;
    const double level = sums_.Mean(last);
    const double first = scaled_.raw()[tail.begin] - level;
    const double final = scaled_.raw()[tail.end - 1] - level;
    if (first * final <= 0) return {0, 0};
    // Unless the two values agree, the smaller shift counts, so one outlier cannot make a step.
    const double least = std::abs(first) < std::abs(final) ? first : final;
    const double shift =
        std::abs(first + final) / 2 < 1.25 * std::abs(least) ? (first + final) / 2 : least;
    const double variance = VarianceOfMean(tail, OwnVariance(last));
    // Earlier outliers count from 70% of this size. That overstates their rate, so this test gets a
    // larger share of the chance of a false alarm.
    return {StrengthAgainstNoise(shift, variance, last, tail.begin, kTests),
            StrengthAgainstOutliers(tail, level, least, 0.7 * least, /*tests=*/2)};
  }

 private:
  // Returns the pooled variance, or the segment's own if that is clearly larger.
  double OwnVariance(Slice slice) const {
    const auto freedom = static_cast<double>(slice.size() - 1);
    const double own = sums_.SquaredError(slice) / freedom;
    const bool is_noisier = own > residual_.variance * (1 + 3 * std::sqrt(2 / freedom));
    return is_noisier ? own : residual_.variance;
  }

  // `variance` is that of one value with a weight of 1.
  double VarianceOfMean(Slice slice, double variance) const {
    const double weight = sums_.Weight(slice);
    const double with_spells = residual_.variance + scaled_.ExtraVarianceOfTotal(slice) / weight;
    return std::max(variance, with_spells) / weight *
           VarianceInflation(residual_.correlation, slice.size());
  }
  double VarianceOfMean(Slice slice) const { return VarianceOfMean(slice, OwnVariance(slice)); }

  // The shift begins at the index `at`. A short period of noise there is poorly known, however long
  // the series is.
  double StrengthAgainstNoise(double shift, double variance, Slice reference, size_t at,
                              double tests) const {
    const size_t freedom = std::min(
        {residual_.freedom, scaled_.NoiseSampleAt(at - 1) - 1, scaled_.NoiseSampleAt(at) - 1});
    return std::abs(shift) / std::sqrt(variance + VarianceOfMean(reference)) /
           suite_.Critical(tests, freedom);
  }

  // Returns more than 1 if too many values of the slice are `bar` or more from `level` to be
  // outliers.
  double StrengthAgainstOutliers(Slice slice, double level, double shift, double bar,
                                 double tests) const {
    const size_t hits = std::ranges::count_if(slice.Of(scaled_.raw()), [&](double value) {
      return (value - level) / shift >= bar / shift;
    });
    const size_t own = bar > 0 ? outliers_.end() - std::ranges::lower_bound(outliers_, bar)
                               : std::ranges::upper_bound(outliers_, bar) - outliers_.begin();
    // Rounded values may be one tick off up to half of the time, and few values cannot tell the
    // rate.
    if (scaled_.is_tied() && (own > 0 || suite_.IsCommonTick(bar))) {
      return std::sqrt(LogChanceInShuffle(hits, slice.size(), own, scaled_.size()) /
                       std::log(suite_.Chance(tests)));
    }
    const double rate = own > 0 ? static_cast<double>(own + 1) / static_cast<double>(size_ + 2)
                                : suite_.FirstOutlierRate(bar);
    if (rate == 0) return INFINITY;
    return std::sqrt(LogChanceOfHits(hits, slice.size(), rate) / std::log(suite_.Chance(tests)));
  }

  const ScaledSeries& scaled_;
  const PrefixSums& sums_;
  const SuiteNoise& suite_;
  size_t size_;
  std::vector<double> outliers_;  // Signed sizes, ascending.
  ResidualNoise residual_;
};

std::vector<Slice> Propose(const ScaledSeries& scaled, const SuiteNoise& suite) {
  // The penalty is about half the square of the critical t, since a segment in the middle of a
  // series pays it twice.
  const double cost = -std::log(suite.Chance(static_cast<double>(scaled.size())));
  const std::vector<size_t> bounds = BestPartition(
      scaled.clean(), cost * scaled.noise() * scaled.noise(), kLeastSegment, scaled.weights());
  std::vector<Slice> segments;
  for (size_t i = 1; i < bounds.size(); ++i) segments.push_back({bounds[i - 1], bounds[i]});
  return segments;
}

// Moves the bound between two neighbours to where it fits best.
void Rebalance(const PrefixSums& sums, Slice& left, Slice& right) {
  const Slice both = {left.begin, right.end};
  double least = sums.SquaredError(both, left.end);
  for (size_t split = both.begin + kLeastSegment; split + kLeastSegment <= both.end; ++split) {
    const double squared_error = sums.SquaredError(both, split);
    if (squared_error >= least) continue;
    least = squared_error;
    left.end = right.begin = split;
  }
}

void DropWeakShifts(const ScaledSeries& scaled, const PrefixSums& sums, const SuiteNoise& suite,
                    std::vector<Slice>& segments) {
  while (segments.size() > 1) {
    const LevelFit fit(scaled, sums, suite, segments);
    std::vector<std::pair<double, size_t>> weak;
    for (size_t i = 1; i < segments.size(); ++i) {
      const double strength = fit.Strength(segments[i - 1], segments[i]);
      if (strength <= 1) weak.emplace_back(strength, i);
    }
    if (weak.empty()) return;
    // When many are weak, several go at once, or a long and wild series would take quadratic time.
    std::ranges::sort(weak);
    weak.resize(1 + weak.size() / 16);
    std::ranges::sort(weak, std::greater(), &std::pair<double, size_t>::second);
    for (const auto& [strength, i] : weak) {
      segments[i - 1].end = segments[i].end;
      segments.erase(segments.begin() + static_cast<ptrdiff_t>(i));
      if (i > 1) Rebalance(sums, segments[i - 2], segments[i - 1]);
      if (i < segments.size()) Rebalance(sums, segments[i - 1], segments[i]);
    }
  }
}

// Tests the last one or two values. They are too few for a segment, but they are the newest
// commits, which users care about most.
void JudgeTail(const ScaledSeries& scaled, const PrefixSums& sums, const SuiteNoise& suite,
               Segmentation& levels) {
  for (const size_t length : {2, 1}) {
    std::vector<Slice> segments = levels.segments;
    if (segments.back().size() < length + 2) continue;
    segments.back().end -= length;
    const LevelFit fit(scaled, sums, suite, segments);
    const auto [against_noise, against_outliers] =
        fit.TailStrength(segments.back(), {segments.back().end, scaled.size()});
    if (against_noise <= 1) continue;
    if (against_outliers > 1) {
      levels = {.segments = std::move(segments), .tail = length, .residual = fit.residual()};
      return;
    }
    levels.suspect = scaled.raw().back() - sums.Mean(segments.back());
  }
}

}  // namespace

ResidualNoise ResidualNoiseOf(std::span<const double> residuals, size_t parameters,
                              const SuiteNoise& suite) {
  double squares = 0;
  double products = 0;
  for (size_t i = 0; i < residuals.size(); ++i) {
    squares += residuals[i] * residuals[i];
    if (i > 0) products += residuals[i] * residuals[i - 1];
  }
  const size_t freedom = residuals.size() - parameters;
  const double variance = squares / static_cast<double>(freedom);
  if (variance <= kLeastNoise * kLeastNoise) return {kLeastNoise * kLeastNoise, 0, freedom};
  // A series' own correlation counts only as far as it is beyond chance.
  const double own = products / squares - 1.5 / std::sqrt(static_cast<double>(residuals.size()));
  return {variance, std::max(own, suite.correlation()), freedom};
}

Segmentation FindSegments(const ScaledSeries& scaled, const PrefixSums& sums,
                          const SuiteNoise& suite) {
  Segmentation levels = {.segments = Propose(scaled, suite)};
  DropWeakShifts(scaled, sums, suite, levels.segments);
  levels.residual = LevelFit(scaled, sums, suite, levels.segments).residual();
  JudgeTail(scaled, sums, suite, levels);
  return levels;
}

double DetectableStep(const Segmentation& levels, const PrefixSums& sums, const SuiteNoise& suite) {
  constexpr size_t kAfter = 5;
  const size_t before = levels.segments.back().end;
  const auto& [variance, correlation, freedom] = levels.residual;
  const double share = VarianceInflation(correlation, before) / sums.Weight({0, before}) +
                       VarianceInflation(correlation, kAfter) / kAfter;
  return suite.Critical(static_cast<double>(before + kAfter), freedom + kAfter - 1) *
         std::sqrt(variance * share);
}

}  // namespace benchsieve::trend
