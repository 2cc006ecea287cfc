// Decides what each column of a generic table holds. The user's flags and the headers decide. The
// cells only tell numbers from text, and show where a header's usual role would be a guess: so two
// files with the same headers are read alike, or one of them is refused.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "formats/common/collector.h"
#include "formats/table/cell_survey.h"
#include "formats/table/header.h"
#include "formats/table/rows.h"

namespace benchsieve::formats {

struct TableColumn {
  enum class Role : uint8_t {
    kParameter,
    kIgnored,
    kName,
    kIterations,
    kMeasurement,
    kUnit,    // Of the measurements that have `takes_unit`.
    kMetric,  // The label of the column `value`.
  };

  ColumnHeader header;
  CellSurvey cells;
  Role role = Role::kParameter;
  bool is_chosen = false;  // By a flag.
  bool takes_unit = false;
  bool is_loose_spread = false;  // It shares only a word with what it would describe.
};

// Fails, with the flags that would decide, if the role of a column is unclear.
absl::StatusOr<std::vector<TableColumn>> ColumnsOf(const TableRows& rows, Collector& out);

}  // namespace benchsieve::formats
