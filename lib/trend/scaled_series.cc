#include "trend/scaled_series.h"

#include <algorithm>
#include <cmath>
#include <functional>

#include "stats/summary.h"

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

double MedianAround(std::span<const double> values, size_t index) {
  const size_t first = std::clamp<size_t>(index, 2, values.size() - 3) - 2;
  const std::span<const double> five = values.subspan(first, 5);
  // The least and the most of any four are not the median of the five.
  const double low = std::max(std::min(five[0], five[1]), std::min(five[2], five[3]));
  const double high = std::min(std::max(five[0], five[1]), std::max(five[2], five[3]));
  return std::clamp(five[4], std::min(low, high), std::max(low, high));
}

}  // namespace

double MeanSquare(std::span<const double> sizes, double most) {
  double total = 0;
  for (const double size : sizes) total += std::min(size * size, most * most);
  return total / static_cast<double>(sizes.size());
}

std::vector<double> DistancesOf(std::span<const double> values, size_t lag) {
  std::vector<double> distances(values.size() - lag);
  for (size_t i = lag; i < values.size(); ++i)
    distances[i - lag] = std::abs(values[i] - values[i - lag]);
  return distances;
}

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
  constexpr double kMedianToDeviation = 1.4826;
  const std::vector<double> distances = DistancesOf(raw_, 1);
  const double rough = kMedianToDeviation * UnsortedQuantile(distances, 0.5);
  // If most neighbours are equal, the jumps between the others are the noise. On a log scale equal
  // ticks differ in size, so `jump` leaves some room.
  is_tied_ = rough == 0;
  tick_ = is_tied_ ? TickOf(distances) : 0;
  const double jump = 1.5 * tick_;
  // The median is a robust but imprecise estimate, so it only says where to clip a mean square.
  noise_ = std::max(kLeastNoise, std::sqrt(MeanSquare(distances, std::max(3 * rough, jump)) / 2));
  // The noise of a short series is uncertain, and to cut off honest values would make it look
  // steadier than it is.
  constexpr double kHonestBeyondFence = 2.5e-4;
  const double fence = std::max(
      jump, noise_ * student.Exceeded(kHonestBeyondFence, 0.5 * static_cast<double>(size())));
  clean_ = raw_;
  size_t outliers = 0;
  for (size_t i = 0; i < size(); ++i) {
    const double median = MedianAround(raw_, i);
    if (std::abs(raw_[i] - median) <= fence) continue;
    clean_[i] = median;
    ++outliers;
  }
  // If many values are beyond the fence, smaller outliers probably lie within it too.
  outlier_distance_ = outliers > 2 + size() / 200 ? noise_ : fence;
  // Rounding errors are far from normally distributed, so every one is treated as an outlier.
  if (tick_ > 0) outlier_distance_ = 0;
}

double ScaledSeries::OutlierSizeAt(size_t index) const {
  return raw_[index] - (is_tied_ ? MedianAround(raw_, index) : clean_[index]);
}

double ScaledSeries::ValueOf(double scaled) const {
  return is_logarithmic_ ? std::exp(scaled + typical_) : scaled * typical_;
}

}  // namespace benchsieve::trend
