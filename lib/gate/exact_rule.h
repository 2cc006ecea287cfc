// The gate's rule for values that need no statistics, or have no logarithm.
#pragma once

#include <string_view>

#include "gate/verdict.h"

namespace benchsieve {

// Of one side's values, with the sign that makes greater worse.
struct Extent {
  double best = 0;
  double median = 0;
  double worst = 0;
};

// Regressed if even the best new value is worse than the worst base value by more than
// `threshold`, a fraction. So one sample is enough, and 0 to 1 fails.
Verdict ApplyExactRule(Extent base, Extent next, double threshold, std::string_view unit);

}  // namespace benchsieve
