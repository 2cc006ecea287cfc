// The shape of creep: level, then a straight slope, then level again.
#pragma once

#include "trend/sums.h"

namespace benchsieve::trend {

struct Ramp {
  size_t foot = 0;  // The last index at the first level.
  size_t top = 0;   // The first at the second.
  double from = 0;
  double to = 0;
  double scatter = 0;  // The squared distances that it leaves.

  double At(size_t index) const;
};

// A shorter slope is a step.
constexpr size_t kLeastRamp = 5;

// The levels by least squares. REQUIRES: run.begin <= foot < top < run.end.
Ramp FitRamp(const Sums& sums, Run run, size_t foot, size_t top);

// Searches for the corners too. REQUIRES: run.size() > kLeastRamp.
Ramp BestRamp(const Sums& sums, Run run);

}  // namespace benchsieve::trend
