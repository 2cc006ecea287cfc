// Finds changes in units such as allocs/op, where every difference is real and no statistics are
// needed, and recognises series that are less exact than their unit promises.
#pragma once

#include <span>

#include "trend/series.h"

namespace benchsieve::trend {

// Returns true if values that should be exact go up and down like noise, as amortised bytes can.
// One short excursion may be a real change and its revert, so it counts as flicker only if
// `others_do`, that is, if other series in the unit flicker.
bool Flickers(const Series& series, bool others_do);

// Raises the threshold of each B/op series that is too young to show flicker by itself, if the
// falls of the suite's young and flickering series show it. REQUIRES: `Series::exact` is set.
void AllowForFlickerOfYoungSeries(std::span<Series> suite);

// Sets the changes and the outline without statistics, so one observation on each side is enough.
void AddExactChanges(Series& series);

}  // namespace benchsieve::trend
