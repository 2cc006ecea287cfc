// Judges the pairs that `run --record` has stored, for the report of `trend`.
#pragma once

#include "history/selection.h"
#include "query/query.h"
#include "trend/report.h"

namespace benchsieve::run {

// The report for a selection that has only pairs: their commits are its points, and it has no
// series.
trend::Report ReportWithoutResults(const history::Selection& selection,
                                   const trend::Options& options);

// Adds the selection's latest pairs to the report, judged with its thresholds.
absl::Status AddMeasuredPairs(const history::Selection& selection, const Query& query,
                              trend::Report& report);

}  // namespace benchsieve::run
