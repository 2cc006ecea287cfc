#pragma once

#include <cstddef>
#include <vector>

namespace benchsieve {

struct MeanEstimate {
  double mean = 0;
  double variance = 0;  // Of the mean.
  double freedom = 0;
};

// The mean of `values` without the lowest and the highest few, with Yuen's estimate of its
// variance: that of the sample in which each dropped value is replaced by the nearest kept one.
// REQUIRES: at least two values are kept.
MeanEstimate TrimmedMean(std::vector<double> values, size_t drop_low, size_t drop_high);

}  // namespace benchsieve
