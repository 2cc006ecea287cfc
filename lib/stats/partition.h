// Finds the optimal partition of a sequence into segments of constant mean. Its boundaries are the
// candidates for change points.
#pragma once

#include <span>
#include <vector>

namespace benchsieve {

// Cuts `values` into the segments of at least `least_size` that minimise the squared distances from
// the segments' means, plus `penalty` for each segment. Returns where each starts, and then the
// number of values. The answer is exact, and takes about N log N steps on noisy values.
// Without `weights`, all values count alike.
// REQUIRES: 1 <= least_size <= values.size().
std::vector<size_t> BestPartition(std::span<const double> values, double penalty, size_t least_size,
                                  std::span<const double> weights = {});

}  // namespace benchsieve
