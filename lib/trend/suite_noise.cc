#include "trend/suite_noise.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "stats/summary.h"
#include "trend/noise.h"
#include "trend/ramp.h"

namespace benchsieve::trend {
namespace {

double MeanSquaredDifference(std::span<const double> values, size_t lag, double noise) {
  return MeanSquare(DistancesOf(values, lag), 4 * std::numbers::sqrt2 * noise);
}

// In first-order autoregression, differences over two places have 1 + r times the variance of
// those over one. But a slope adds to them too.
double CorrelationOf(const ScaledSeries& scaled) {
  return MeanSquaredDifference(scaled.clean(), 2, scaled.noise()) /
             MeanSquaredDifference(scaled.clean(), 1, scaled.noise()) -
         1;
}

// Returns the clipped mean square of the second differences over `lag` places. A slope adds to
// those only at its corners.
double MeanSquaredBend(std::span<const double> values, size_t lag, double noise) {
  std::vector<double> bends;
  bends.reserve(values.size());
  for (size_t i = 2 * lag; i < values.size(); ++i) {
    bends.push_back(values[i] - 2 * values[i - lag] + values[i - 2 * lag]);
  }
  return MeanSquare(bends, 4 * std::sqrt(6.0) * noise);
}

// Estimates the correlation in a way that creep does not raise: the best ramp is subtracted, and
// second differences ignore the slopes that remain.
double CorrelationWithoutCreep(const ScaledSeries& scaled) {
  std::vector<double> level = scaled.clean();
  const Ramp ramp = BestRamp(PrefixSums(level), {0, level.size()});
  for (size_t i = 0; i < level.size(); ++i) level[i] -= ramp.At(i);
  // A ramp that stands in for a step only adds corners.
  const bool helps = MeanSquaredBend(level, 2, scaled.noise()) <
                     MeanSquaredBend(scaled.clean(), 2, scaled.noise());
  const std::vector<double>& values = helps ? level : scaled.clean();
  const double near = MeanSquaredBend(values, 1, scaled.noise());
  if (near < kLeastNoise * kLeastNoise) return 0;
  const double ratio = MeanSquaredBend(values, 2, scaled.noise()) / near;
  // In first-order autoregression the ratio is (1 + r)(3 - r²) / (3 - r), which rises with r.
  double r = 0;
  for (double move = 0.5; move > 1e-3; move /= 2) {
    r += (1 + r) * (3 - r * r) / (3 - r) < ratio ? move : -move;
  }
  return r;
}

size_t CountFrom(const std::vector<double>& ascending, double least) {
  return ascending.end() - std::ranges::lower_bound(ascending, least);
}

}  // namespace

SuiteNoise::SuiteNoise(std::span<const ScaledSeries> all_scaled, double false_alarms,
                       StudentT& student)
    : student_(student),
      series_count_(all_scaled.size()),
      chance_(false_alarms / static_cast<double>(std::max<size_t>(1, all_scaled.size()))) {
  std::vector<double> correlations, without_creep;
  double observations = 0;
  for (const ScaledSeries& scaled : all_scaled) {
    NoteOutliers(scaled);
    if (scaled.is_tied()) ticks_.push_back(scaled.tick());
    mean_size_ += static_cast<double>(scaled.size()) / static_cast<double>(all_scaled.size());
    if (scaled.noise() == kLeastNoise) continue;
    correlations.push_back(CorrelationOf(scaled));
    without_creep.push_back(CorrelationWithoutCreep(scaled));
    observations += static_cast<double>(scaled.size());
  }
  for (Extremes* extremes : {&up_, &down_}) {
    std::ranges::sort(extremes->largest);
    std::ranges::sort(extremes->second);
  }
  std::ranges::sort(ticks_);
  if (correlations.empty()) return;
  // The estimate has a sampling error, and a step biases it, since a step adds to two differences
  // over two places but to only one over one place.
  const double doubt = 2 / std::sqrt(observations) + 2 / mean_size_;
  // The plain estimate is the more precise, and stands unless it is clearly made of creep.
  const double plain = UnsortedQuantile(std::move(correlations), 0.5);
  const double level = UnsortedQuantile(std::move(without_creep), 0.5);
  const double typical = plain - level > doubt ? level : plain;
  correlation_ = typical > doubt ? typical : 0;
}

// The last two observations may be the start of a step, and so are no evidence of outliers.
void SuiteNoise::NoteOutliers(const ScaledSeries& scaled) {
  for (Extremes* extremes : {&up_, &down_}) {
    std::array<double, 2> largest = {};
    for (size_t i = 0; i + 2 < scaled.size(); ++i) {
      const double size = scaled.OutlierSizeAt(i) * (extremes == &up_ ? 1 : -1);
      if (size > largest[1]) largest = {std::max(largest[0], size), std::min(largest[0], size)};
    }
    if (largest[0] > 0) extremes->largest.push_back(largest[0]);
    if (largest[1] > 0) extremes->second.push_back(largest[1]);
  }
}

double SuiteNoise::Critical(double tests, size_t freedom) const {
  return student_.Exceeded(Chance(tests) / 2, static_cast<double>(std::max<size_t>(1, freedom)));
}

// Good and Turing's estimate: the series that have had exactly one tell how often the first comes.
// So one flaky benchmark casts no doubt on the others.
double SuiteNoise::FirstOutlierRate(double size) const {
  const Extremes& extremes = size > 0 ? up_ : down_;
  const size_t with_any = CountFrom(extremes.largest, std::abs(size));
  const size_t with_one = with_any - CountFrom(extremes.second, std::abs(size));
  const size_t with_none = std::max<size_t>(1, series_count_ - with_any);
  // If most series have had several, this one was lucky.
  const size_t firsts = std::max<size_t>(with_one, with_any > with_none ? with_none : 0);
  return std::min(0.5, static_cast<double>(firsts) / (static_cast<double>(with_none) * mean_size_));
}

bool SuiteNoise::IsCommonTick(double size) const {
  return 10 * CountFrom(ticks_, std::abs(size)) > ticks_.size();
}

double VarianceInflation(double correlation, size_t count) {
  constexpr double kMostCorrelation = 0.8;
  const double r = std::clamp(correlation, 0.0, kMostCorrelation);
  const auto n = static_cast<double>(count);
  return (1 + r) / (1 - r) - 2 * r * (1 - std::pow(r, n)) / (n * (1 - r) * (1 - r));
}

}  // namespace benchsieve::trend
