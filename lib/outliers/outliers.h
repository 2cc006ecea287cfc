// Finds the nodes of a cluster that are slower than their peers, with one error rate for all.
#pragma once

#include "outliers/report.h"
#include "table/sample_store.h"

namespace benchsieve::outliers {

// The store and the options must outlive the report.
absl::StatusOr<Report> Analyse(const SampleStore& store, const Options& options);

}  // namespace benchsieve::outliers
