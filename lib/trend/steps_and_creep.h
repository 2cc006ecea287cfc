// Turns the segments of a series into the steps and the creep that are large enough to report.
#pragma once

#include "trend/segmentation.h"
#include "trend/series.h"

namespace benchsieve::trend {

// True if the two values are further apart than the series' threshold, by the gate's measure.
bool PassesThreshold(const Series& series, double before, double after);

// Returns the level of some observations, which is the median of their medians.
double LevelOf(std::span<const Observation> observations);

// Appends to the changes and the outline of `series`. `scaled` is made of its observations in
// `place`, and `sums` are of the series' clean values.
void AddStepsAndCreep(const ScaledSeries& scaled, const PrefixSums& sums,
                      const Segmentation& levels, const SuiteNoise& suite, Slice place,
                      Series& series);

}  // namespace benchsieve::trend
