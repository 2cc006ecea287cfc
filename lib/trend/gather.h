#pragma once

#include "table/sample_store.h"
#include "trend/lineage.h"
#include "trend/report.h"

namespace benchsieve::trend {

// Fills in the report's series, with their readings only, and says who comes and goes.
// REQUIRES: it has its options, axis and points.
void GatherSeries(const SampleStore& store, const Lineages& lineages, Report& report);

}  // namespace benchsieve::trend
