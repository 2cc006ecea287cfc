#include "formats/python/asv_rows.h"

#include <algorithm>

#include "formats/common/json_fields.h"

namespace benchsieve::formats {
namespace {

// Since asv 0.5 a benchmark is an array, whose items "result_columns" names.
absl::StatusOr<AsvRow> RowOfArray(std::span<const JsonValue> columns, const JsonValue& row) {
  static const JsonValue missing;
  ASSIGN_OR_RETURN(const auto cells, ItemsOf(row, row.key()));
  const auto cell = [&](std::string_view column) -> const JsonValue& {
    const size_t index = std::ranges::find(columns, column, &JsonValue::text) - columns.begin();
    return index < std::min(columns.size(), cells.size()) ? cells[index] : missing;
  };
  return AsvRow{row.key(),      row.offset(),    cell("result"),
                cell("params"), cell("samples"), StringOrEmpty(cell("version"))};
}

// Before that it was an object, or only its result.
AsvRow RowOfObject(const JsonValue& versions, const JsonValue& row) {
  return {row.key(),     row.offset(),   row.is_object() ? row["result"] : row,
          row["params"], row["samples"], StringOrEmpty(versions[row.key()])};
}

}  // namespace

absl::StatusOr<std::vector<AsvRow>> AsvRowsOf(const JsonValue& document) {
  ASSIGN_OR_RETURN(const auto benchmarks, MembersAt(document, "results"));
  std::vector<AsvRow> rows;
  if (!document["result_columns"].exists()) {
    const JsonValue& versions = document["benchmark_version"];
    for (const JsonValue& row : benchmarks) rows.push_back(RowOfObject(versions, row));
    return rows;
  }
  ASSIGN_OR_RETURN(const auto columns, document.ArrayAt("result_columns"));
  if (std::ranges::count(columns, "result", &JsonValue::text) == 0) {
    return Error("\"result_columns\" should have \"result\"");
  }
  for (const JsonValue& benchmark : benchmarks) {
    ASSIGN_OR_RETURN(const AsvRow row, RowOfArray(columns, benchmark));
    rows.push_back(row);
  }
  return rows;
}

}  // namespace benchsieve::formats
