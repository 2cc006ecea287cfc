// Finds where the noise of a series changes, as it does when a benchmark moves to a quieter machine
// or gets more repetitions. One estimate for the whole history would let a noisy past hide a plain
// step in a quiet present, and would take a noisy spell for changes.
#pragma once

#include <span>
#include <vector>

#include "stats/prefix_sums.h"

namespace benchsieve::trend {

// Each list covers the values in order, with slices that are noisier or quieter than the one
// before. In most series it is one slice. Steps, slopes and single outliers do not start another.
struct NoisePeriods {
  std::vector<Slice> certain;
  std::vector<Slice> likely;  // Some of these may look quiet or noisy by luck.
};

// No period is taken to have less noise than `least_noise`, which is above 0.
NoisePeriods FindNoisePeriods(std::span<const double> values, double least_noise);

}  // namespace benchsieve::trend
