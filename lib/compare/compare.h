// Computes all the figures of benchstat's tables from grouped samples.
#pragma once

#include "compare/comparison.h"
#include "table/tables.h"

namespace benchsieve {

// Summarises every cell, and tests it against the first column. docs/reference/statistics.md has
// the methods.
Comparison Compare(const Tables& tables, const CompareOptions& options);

}  // namespace benchsieve
