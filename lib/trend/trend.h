// Runs the whole `trend` analysis, which finds where in a history each benchmark changed.
#pragma once

#include "table/sample_store.h"
#include "text/status.h"
#include "trend/options.h"
#include "trend/report.h"

namespace benchsieve::trend {

// The store and the options must outlive the report. It runs git if the options name a repository.
absl::StatusOr<Report> Analyse(const SampleStore& store, const Options& options);

}  // namespace benchsieve::trend
