#include "trend/scaled_series.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>

#include "trend/noise_periods.h"

namespace benchsieve::trend {
namespace {

// How far rounded values jump when they do: the least jump, or a larger one that is common. It is 0
// if there are so few jumps that they may all be steps, or those of one outlier.
double TickOf(std::vector<double> distances) {
  const size_t common = std::max<size_t>(6, distances.size() / 5);
  std::erase(distances, 0.0);
  if (distances.size() < 4) return 0;
  std::ranges::sort(distances, std::greater());
  return distances[std::min(common, distances.size() - 1)];
}

double NoiseOf(std::span<const double> values, double least_clip) {
  return RobustDeviation(DistancesOf(values, 1), least_clip) / std::numbers::sqrt2;
}

// Rounded values stand still for a while when their level is far from a tick, which is no drop in
// noise. Ties show that there is rounding, and the smallest other distance is then the tick.
double LeastNoiseOf(std::vector<double> distances) {
  if (std::erase(distances, 0.0) == 0 || distances.empty()) return kLeastNoise;
  return std::max(kLeastNoise, 0.6 * std::ranges::min(distances));
}

double MedianAround(std::span<const double> values, size_t index) {
  const size_t first = std::clamp<size_t>(index, 2, values.size() - 3) - 2;
  const std::span<const double> five = values.subspan(first, 5);
  // The least and the most of any four are not the median of the five.
  const double low = std::max(std::min(five[0], five[1]), std::min(five[2], five[3]));
  const double high = std::min(std::max(five[0], five[1]), std::max(five[2], five[3]));
  return std::clamp(five[4], std::min(low, high), std::max(low, high));
}

}  // namespace

ScaledSeries::ScaledSeries(std::span<const Observation> observations, StudentT& student) {
  double largest = 0;
  for (const Observation& observation : observations) {
    is_logarithmic_ &= observation.median > 0;
    largest = std::max(largest, std::abs(observation.median));
  }
  typical_ = is_logarithmic_ ? std::log(observations[0].median) : largest > 0 ? largest : 1;
  raw_.reserve(observations.size());
  for (const Observation& observation : observations) {
    raw_.push_back(is_logarithmic_ ? std::log(observation.median) - typical_
                                   : observation.median / typical_);
  }
  const std::vector<double> distances = DistancesOf(raw_, 1);
  is_tied_ = 2 * static_cast<size_t>(std::ranges::count(distances, 0.0)) > distances.size();
  tick_ = is_tied_ ? TickOf(distances) : 0;
  clean_ = raw_;
  const double least_noise = LeastNoiseOf(distances);
  const NoisePeriods found =
      is_tied_ ? NoisePeriods{.certain = {{0, size()}}} : FindNoisePeriods(raw_, least_noise);
  for (const Slice slice : found.certain) {
    periods_.push_back(Clean(slice, slice.size() == size() ? kLeastNoise : least_noise, student));
  }
  for (const Slice slice : found.likely) {
    if (slice.size() == size()) break;
    constexpr double kClearlyNoisier = 1.25;
    const double own = NoiseOf(slice.Of(raw_), 0);
    if (own < kClearlyNoisier * PeriodOf((slice.begin + slice.end) / 2).noise) continue;
    // The estimate from a short spell may be too low, so two standard errors are added.
    const double most = own * (1 + 2 / std::sqrt(static_cast<double>(slice.size())));
    noisy_spells_.push_back({.slice = slice, .noise = most});
  }
  if (periods_.size() == 1) return;
  for (const Period& period : periods_) {
    weights_.resize(period.slice.end, std::pow(noise() / period.noise, 2));
  }
}

ScaledSeries::Period ScaledSeries::Clean(Slice slice, double least_noise, StudentT& student) {
  const std::span<const double> values = slice.Of(raw_);
  // If most neighbours are equal, the jumps between the others are the noise. On a log scale equal
  // ticks differ in size, so `jump` leaves some room.
  const double jump = 1.5 * tick_;
  const double deviation = std::max(least_noise, NoiseOf(values, jump));
  // The noise of a short series is uncertain, and to cut off honest values would make it look
  // steadier than it is.
  constexpr double kHonestBeyondFence = 2.5e-4;
  const double freedom = 0.5 * static_cast<double>(values.size());
  const double fence = std::max(jump, deviation * student.Exceeded(kHonestBeyondFence, freedom));
  size_t outliers = 0;
  for (size_t i = 0; i < values.size(); ++i) {
    const double median = MedianAround(values, i);
    if (std::abs(values[i] - median) <= fence) continue;
    clean_[slice.begin + i] = median;
    ++outliers;
  }
  // If many values are beyond the fence, smaller outliers probably lie within it too.
  const double outlier_distance = outliers > 2 + values.size() / 200 ? deviation : fence;
  // Rounding errors are far from normally distributed, so every one is treated as an outlier.
  return {slice, deviation, tick_ > 0 ? 0 : outlier_distance};
}

const ScaledSeries::Period& ScaledSeries::PeriodOf(size_t index) const {
  return *std::ranges::partition_point(
      periods_, [&](const Period& period) { return period.slice.end <= index; });
}

double ScaledSeries::ExtraVarianceOfTotal(Slice slice) const {
  double extra = 0;
  for (const Period& spell : noisy_spells_) {
    const size_t end = std::min(slice.end, spell.slice.end);
    for (size_t i = std::max(slice.begin, spell.slice.begin); i < end; ++i) {
      const double weight = weights_.empty() ? 1 : weights_[i];
      const double usual = PeriodOf(i).noise;
      extra += weight * weight * std::max(0.0, spell.noise * spell.noise - usual * usual);
    }
  }
  return extra;
}

double ScaledSeries::OutlierSizeAt(size_t index) const {
  return raw_[index] - (is_tied_ ? MedianAround(raw_, index) : clean_[index]);
}

double ScaledSeries::ValueOf(double scaled) const {
  return is_logarithmic_ ? std::exp(scaled + typical_) : scaled * typical_;
}

}  // namespace benchsieve::trend
