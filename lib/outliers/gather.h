// Sorts the stored samples into nodes and series.
#pragma once

#include "outliers/report.h"
#include "table/sample_store.h"

namespace benchsieve::outliers {

// Fills in the report's nodes with their failures, and its series with their readings. It is an
// error if no result has the key of the nodes. REQUIRES: the report has its options.
absl::Status GatherNodes(const SampleStore& store, Report& report);

}  // namespace benchsieve::outliers
