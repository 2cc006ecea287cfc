// Turns the stored samples of a history into series, with one observation for each point.
#pragma once

#include "analysis/history.h"
#include "table/sample_store.h"
#include "trend/report.h"

namespace benchsieve::trend {

// Fills in the report's series, with their observations only, and lists the benchmarks that are
// new, gone or have gaps. REQUIRES: the report has its options, axis and points.
void GatherSeries(const SampleStore& store, const MatchedHistory& history, Report& report);

}  // namespace benchsieve::trend
