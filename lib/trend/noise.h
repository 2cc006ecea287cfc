// Measures noise from the differences between neighbouring values, which steps hardly affect.
#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include "stats/summary.h"

namespace benchsieve::trend {

// No series is taken to be steadier than this.
constexpr double kLeastNoise = 0.001;

// Returns the absolute differences between values that are `lag` places apart.
inline std::vector<double> DistancesOf(std::span<const double> values, size_t lag) {
  std::vector<double> distances(values.size() - lag);
  for (size_t i = lag; i < values.size(); ++i) {
    distances[i - lag] = std::abs(values[i] - values[i - lag]);
  }
  return distances;
}

// Returns the mean square, with each size clipped to `most`.
inline double MeanSquare(std::span<const double> sizes, double most) {
  double total = 0;
  for (const double size : sizes) total += std::min(size * size, most * most);
  return total / static_cast<double>(sizes.size());
}

// Estimates a standard deviation from absolute deviations. Their median is robust but imprecise, so
// it only says where to clip a mean square. Nothing below `least_clip` is clipped.
inline double RobustDeviation(std::span<const double> sizes, double least_clip = 0) {
  constexpr double kMedianToDeviation = 1.4826;
  const double rough = kMedianToDeviation * UnsortedQuantile({sizes.begin(), sizes.end()}, 0.5);
  return std::sqrt(MeanSquare(sizes, std::max(3 * rough, least_clip)));
}

}  // namespace benchsieve::trend
