// Fits a ramp, which is the model of creep: one level, then a straight slope, then another level.
#pragma once

#include "stats/prefix_sums.h"

namespace benchsieve::trend {

struct Ramp {
  size_t foot = 0;  // The last index at the first level.
  size_t top = 0;   // The first at the second.
  double from = 0;
  double to = 0;
  double squared_error = 0;  // The sum of the squared residuals.

  double At(size_t index) const;
};

// A shorter slope is a step.
constexpr size_t kLeastRamp = 5;

// Fits the two levels by least squares, for given corners. REQUIRES: slice.begin <= foot < top <
// slice.end.
Ramp FitRamp(const PrefixSums& sums, Slice slice, size_t foot, size_t top);

// Finds the corners that fit best, and their levels. REQUIRES: slice.size() > kLeastRamp.
Ramp BestRamp(const PrefixSums& sums, Slice slice);

}  // namespace benchsieve::trend
