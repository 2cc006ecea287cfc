// Refuses a generic table in which the role of a column would be a guess. A parameter that is taken
// for a measurement pools different benchmarks, and a measurement that is taken for a parameter
// gives each row a benchmark of its own, which no other file has.
#pragma once

#include <span>

#include "formats/common/collector.h"
#include "formats/table/columns.h"
#include "formats/table/rows.h"

namespace benchsieve::formats {

// The error names the columns, and the flags that decide.
absl::Status CheckRoles(std::span<const TableColumn> columns, const TableRows& rows,
                        Collector& out);

}  // namespace benchsieve::formats
