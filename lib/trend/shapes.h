// From the levels of a track to the steps and the creep that are worth telling of.
#pragma once

#include <vector>

#include "trend/levels.h"
#include "trend/series.h"

namespace benchsieve::trend {

// True if the two values are further apart than the series' threshold, by the gate's measure.
bool PassesThreshold(const Series& series, double before, double after);

// The median of the medians.
double LevelOf(std::span<const Reading> readings);

// Appends to the changes and the outline of `series`. `track` is made of its readings in `place`,
// and `sums` are of the track's clean values.
void AddShapes(const Track& track, const Sums& sums, const Levels& levels, const Suite& suite,
               Run place, Series& series);

}  // namespace benchsieve::trend
