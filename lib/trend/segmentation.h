// Cuts a series into segments of constant level, keeping only the shifts that neither noise nor
// outliers explain. Whether a shift is large enough to report is decided later.
#pragma once

#include <vector>

#include "stats/prefix_sums.h"
#include "trend/scaled_series.h"
#include "trend/suite_noise.h"

namespace benchsieve::trend {

// The noise that is left when a model is subtracted from a series.
struct ResidualNoise {
  double variance = 0;
  double correlation = 0;  // Between neighbours; no less than the suite's.
  size_t freedom = 0;
};

// REQUIRES: there are more residuals than parameters.
ResidualNoise ResidualNoiseOf(std::span<const double> residuals, size_t parameters,
                              const SuiteNoise& suite);

struct Segmentation {
  std::vector<Slice> segments;  // They cover the series, except for `tail`.
  size_t tail = 0;              // How many last values (0 to 2) are a new level.
  double suspect = 0;  // The last value's offset, if it is beyond noise but may be an outlier.
  ResidualNoise residual;
};

// `sums` are those of the series' clean values.
Segmentation FindSegments(const ScaledSeries& scaled, const PrefixSums& sums,
                          const SuiteNoise& suite);

// Returns the smallest step that would be detected five observations after it happened.
double DetectableStep(const Segmentation& levels, const PrefixSums& sums, const SuiteNoise& suite);

}  // namespace benchsieve::trend
