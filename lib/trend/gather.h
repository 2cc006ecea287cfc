#pragma once

#include "analysis/history.h"
#include "table/sample_store.h"
#include "trend/report.h"

namespace benchsieve::trend {

// Fills in the report's series, with their readings only, and says who comes and goes.
// REQUIRES: it has its options, axis and points.
void GatherSeries(const SampleStore& store, const MatchedHistory& history, Report& report);

}  // namespace benchsieve::trend
