// Finds the changes in every series of a suite. This is the entry to the statistics of `trend`.
#pragma once

#include <span>

#include "trend/series.h"

namespace benchsieve::trend {

// Finds the changes of each series, with their effects and whether they hold. `false_alarms` bounds
// the chance that steady series show any change at all. docs/reference/trend.md has the method.
void DetectChanges(std::span<Series> suite, double false_alarms);

}  // namespace benchsieve::trend
