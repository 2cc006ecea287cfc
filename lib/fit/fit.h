// Runs the whole `fit` analysis, which finds how each benchmark's cost grows with its size, or
// how well it scales with nodes or threads.
#pragma once

#include "fit/options.h"
#include "fit/report.h"
#include "table/sample_store.h"
#include "text/status.h"

namespace benchsieve::fit {

// Finds the series in the store, and a model for each. Both arguments must outlive the report.
absl::StatusOr<Report> FitAll(const SampleStore& store, const Options& options);

}  // namespace benchsieve::fit
