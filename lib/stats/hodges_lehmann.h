#pragma once

#include <optional>
#include <span>

#include "stats/mann_whitney.h"

namespace benchsieve {

// By what factor one sample exceeds another.
struct RatioEstimate {
  double ratio = 1;
  double low = 1;   // 0 if the samples are too few to bound it.
  double high = 1;  // Infinite in that case.
};

// The Hodges-Lehmann estimate on logs: the median of next/base over all pairs of values. Its
// interval holds the factors that the Mann-Whitney test would not reject; ties only make it cover
// more often. Time grows with the sum of the sizes, not their product.
//
// Nothing if a value is not above zero. REQUIRES: both samples are ascending and not empty.
std::optional<RatioEstimate> EstimateRatio(std::span<const double> base,
                                           std::span<const double> next, double confidence,
                                           MannWhitney& test);

}  // namespace benchsieve
