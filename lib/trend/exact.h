// Series in units such as allocs/op, in which every difference is real.
#pragma once

#include "trend/series.h"

namespace benchsieve::trend {

// True if values that should be exact go up and down as noise does, as amortised bytes can.
// One blip may be a change and its revert, so it is enough only if `others_do` in that unit.
bool Flickers(const Series& series, bool others_do);

// Sets the changes and the outline without statistics, so one reading on each side is enough.
void AddExactShapes(Series& series);

}  // namespace benchsieve::trend
