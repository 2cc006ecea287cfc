// Google Benchmark's CSV.

#include <algorithm>

#include "formats/cells.h"
#include "formats/gbench.h"
#include "formats/lines.h"
#include "formats/readers.h"
#include "text/diagnostic.h"
#include "text/strings.h"

namespace benchsieve::formats {
namespace {

using Kind = GbenchRow::Kind;

enum Column : uint8_t { kName, kIterations, kRealTime, kCpuTime, kTimeUnit };
constexpr std::string_view kFirstHeaders[] = {"name", "iterations", "real_time", "cpu_time",
                                              "time_unit"};
constexpr std::string_view kTextHeaders[] = {"label", "error_occurred", "error_message"};

struct Table {
  char separator = ',';
  CsvRow header;
  std::vector<CsvRow> rows;

  // Empty if there is no such column.
  std::string_view Cell(const CsvRow& row, std::string_view column) const {
    const size_t index = std::ranges::find(header.fields, column) - header.fields.begin();
    return index < row.fields.size() ? row.fields[index] : std::string_view();
  }

  bool HoldsNumbers(size_t column) const {
    return column == kRealTime || column == kCpuTime ||
           (column > kTimeUnit && std::ranges::count(kTextHeaders, header.fields[column]) == 0);
  }
};

// A line at a time, since the program's own output may lie between the rows.
CsvRow RowOf(const Line& line, char separator) {
  CsvReader reader(line.text, separator, line.number);
  CsvRow row;
  NextFilledRow(reader, row);
  return row;
}

std::optional<Table> TableStartedBy(const Line& line) {
  if (!Contains(line.text, kFirstHeaders[kRealTime])) return std::nullopt;
  for (const char separator : kSeparators) {
    CsvRow row = RowOf(line, separator);
    if (row.fields.size() > kTimeUnit &&
        std::ranges::equal(std::span(row.fields).first(kTimeUnit + 1), kFirstHeaders)) {
      return Table{separator, std::move(row)};
    }
  }
  return std::nullopt;
}

// The library quotes every name, and a spreadsheet keeps every row's width.
bool IsRow(const Line& line, const CsvRow& row, const Table& table) {
  const size_t width = row.fields.size();
  if (row.IsBlank()) return false;
  if (line.text.starts_with('"') && (width > 1 || row.unclosed)) return true;
  return width == table.header.fields.size() ||
         (width > kTimeUnit && IsTimeUnit(row.fields[kTimeUnit])) ||
         !table.Cell(row, "error_occurred").empty();
}

absl::Status ReadRow(const Table& table, const CsvRow& cells, const CellNumbers& numbers,
                     std::vector<GbenchRow>& rows) {
  const std::vector<std::string>& fields = cells.fields;
  GbenchRow row = {.name = fields[kName], .line = cells.line};
  if (const std::string_view error = table.Cell(cells, "error_occurred"); !error.empty()) {
    row.kind = EqualsIgnoringCase(error, "false") ? Kind::kSkip : Kind::kFailure;
    row.detail = table.Cell(cells, "error_message");
    rows.push_back(std::move(row));
    return absl::OkStatus();
  }
  if (fields.size() != table.header.fields.size() || cells.unclosed) {
    return Error("this row has %s, but the header has %d; it is cut or damaged, so run again",
                 Counted(fields.size(), "field"), table.header.fields.size());
  }
  // BigO and RMS have no count, and a percentage such as `_cv` may have no unit.
  if (fields[kIterations].empty() || fields[kTimeUnit].empty()) return absl::OkStatus();
  if (!IsTimeUnit(fields[kTimeUnit])) {
    return Error("%s is no unit of time; correct the row", Quoted(fields[kTimeUnit]));
  }
  ASSIGN_OR_RETURN(row.sample.iterations, numbers.CountIn(fields[kIterations], "iterations"));
  ASSIGN_OR_RETURN(const double real, numbers.ValueIn(fields[kRealTime], "real_time"));
  ASSIGN_OR_RETURN(const double cpu, numbers.ValueIn(fields[kCpuTime], "cpu_time"));
  row.AddTimes(real, cpu, fields[kTimeUnit]);
  for (size_t i = kTimeUnit + 1; i < fields.size(); ++i) {
    if (!table.HoldsNumbers(i) || fields[i].empty()) continue;
    ASSIGN_OR_RETURN(const double number, numbers.ValueIn(fields[i], table.header.fields[i]));
    row.AddCounter(table.header.fields[i], number);
  }
  rows.push_back(std::move(row));
  return absl::OkStatus();
}

absl::Status ReadRun(const Table& table, Collector& out) {
  CellNumbers numbers(table.separator);
  for (const CsvRow& row : table.rows) {
    for (size_t i = 0; i < std::min(row.fields.size(), table.header.fields.size()); ++i) {
      if (i == kIterations) numbers.SurveyCount(row.fields[i], row.line);
      if (table.HoldsNumbers(i)) numbers.SurveyValue(row.fields[i], row.line);
    }
  }
  RETURN_IF_ERROR(numbers.Settle(out));
  std::vector<GbenchRow> rows;
  for (const CsvRow& row : table.rows) {
    out.AtLine(row.line);
    RETURN_IF_ERROR(ReadRow(table, row, numbers, rows));
  }
  MarkAggregates(rows);
  AddGbenchRun(rows, out);
  return absl::OkStatus();
}

}  // namespace

absl::Status ReadGbenchCsv(std::string_view text, Collector& out) {
  std::vector<Table> tables;
  for (const Line& line : LinesIfAny(text, {kFirstHeaders[kTimeUnit]})) {
    if (std::optional<Table> table = TableStartedBy(line)) {
      tables.push_back(*std::move(table));
    } else if (!tables.empty()) {
      CsvRow row = RowOf(line, tables.back().separator);
      if (IsRow(line, row, tables.back())) tables.back().rows.push_back(std::move(row));
    }
  }
  for (const Table& table : tables) RETURN_IF_ERROR(ReadRun(table, out));
  return absl::OkStatus();
}

}  // namespace benchsieve::formats
