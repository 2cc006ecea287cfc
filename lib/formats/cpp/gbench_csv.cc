// Google Benchmark's CSV.

#include <algorithm>

#include "formats/common/cells.h"
#include "formats/common/lines.h"
#include "formats/common/readers.h"
#include "formats/cpp/gbench.h"
#include "text/diagnostic.h"
#include "text/strings.h"

namespace benchsieve::formats {
namespace {

using Kind = GbenchRow::Kind;

constexpr std::string_view kNeededColumns[] = {"name", "iterations", "real_time", "cpu_time",
                                               "time_unit"};
constexpr std::string_view kTextColumns[] = {"label", "error_occurred", "error_message"};

struct GbenchCsv {
  char separator = ',';
  std::vector<std::string> header;
  // The header as the library spells its own columns. A spreadsheet's user may have restyled and
  // moved them, and read as a generic table the file would have its aggregates counted.
  std::vector<std::string> keys;
  std::vector<CsvRow> rows;

  // Empty if there is no such column.
  std::string_view Cell(const CsvRow& row, std::string_view key) const {
    const size_t index = std::ranges::find(keys, key) - keys.begin();
    return index < std::min(keys.size(), row.fields.size()) ? row.fields[index]
                                                            : std::string_view();
  }

  std::vector<size_t> CounterColumns() const {
    std::vector<size_t> counters;
    for (size_t i = 0; i < keys.size(); ++i) {
      const auto has_number = [&](const CsvRow& row) {
        return i < row.fields.size() && (IsNumberCell(row.fields[i]) || row.fields[i] == "-nan");
      };
      if (std::ranges::count(kNeededColumns, keys[i]) + std::ranges::count(kTextColumns, keys[i]) ==
              0 &&
          !keys[i].empty() && std::ranges::any_of(rows, has_number)) {
        counters.push_back(i);
      }
    }
    return counters;
  }
};

// A line at a time, since the program's own output may lie between the rows.
CsvRow RowOf(const Line& line, char separator) {
  CsvReader reader(line.text, separator, line.number);
  CsvRow row;
  NextFilledRow(reader, row);
  return row;
}

std::optional<GbenchCsv> TableStartedBy(const Line& line) {
  if (!Contains(LowerCase(line.text), "iterations")) return std::nullopt;
  for (const char separator : kSeparators) {
    GbenchCsv table = {separator, RowOf(line, separator).fields};
    for (const std::string& field : table.header) {
      table.keys.push_back(LowerCase(FillBlanks(field, '_')));
    }
    const auto is_there = [&](std::string_view key) {
      return std::ranges::count(table.keys, key) > 0;
    };
    if (std::ranges::all_of(kNeededColumns, is_there)) return table;
  }
  return std::nullopt;
}

// The library quotes every name, and a spreadsheet keeps every row's width.
bool IsRow(const Line& line, const CsvRow& row, const GbenchCsv& table) {
  if (row.IsBlank()) return false;
  if (line.text.starts_with('"') && (row.fields.size() > 1 || row.unclosed)) return true;
  return row.fields.size() == table.keys.size() || IsTimeUnit(table.Cell(row, "time_unit")) ||
         !table.Cell(row, "error_occurred").empty();
}

absl::Status ReadRow(const GbenchCsv& table, std::span<const size_t> counters, const CsvRow& cells,
                     const CellNumbers& numbers, std::vector<GbenchRow>& rows) {
  const auto cell = [&](std::string_view key) { return table.Cell(cells, key); };
  GbenchRow row = {.name = std::string(cell("name")), .line = cells.line};
  if (!cell("error_occurred").empty()) {
    row.kind = EqualsIgnoringCase(cell("error_occurred"), "false") ? Kind::kSkip : Kind::kFailure;
    row.detail = cell("error_message");
    rows.push_back(std::move(row));
    return absl::OkStatus();
  }
  if (cells.fields.size() != table.keys.size() || cells.unclosed) {
    return Error("this row has %s, but the header has %d; it is cut or damaged, so run again",
                 Counted(cells.fields.size(), "field"), table.keys.size());
  }
  if (row.name.empty()) return Error("this row has no name; fill it in");
  // A fitted complexity has no count, and a percentage such as `_cv` may have no unit.
  const std::string_view unit = cell("time_unit");
  const bool is_fit =
      cell("iterations").empty() && (row.name.ends_with("_BigO") || row.name.ends_with("_RMS"));
  const bool is_share =
      unit.empty() && !rows.empty() && rows.back().name != row.name && Contains(row.name, "_");
  if (is_fit || is_share) return absl::OkStatus();
  if (!IsTimeUnit(unit)) return Error("%s is no unit of time; correct the row", Quoted(unit));
  ASSIGN_OR_RETURN(row.sample.iterations, numbers.CountIn(cell("iterations"), "iterations"));
  ASSIGN_OR_RETURN(const double real, numbers.ValueIn(cell("real_time"), "real_time"));
  ASSIGN_OR_RETURN(const double cpu, numbers.ValueIn(cell("cpu_time"), "cpu_time"));
  row.AddTimes(real, cpu, unit);
  for (const size_t i : counters) {
    if (cells.fields[i].empty()) continue;
    ASSIGN_OR_RETURN(const double number, numbers.ValueIn(cells.fields[i], table.header[i]));
    const bool is_own_rate =
        table.keys[i] == "bytes_per_second" || table.keys[i] == "items_per_second";
    row.AddCounter(is_own_rate ? table.keys[i] : table.header[i], number);
  }
  rows.push_back(std::move(row));
  return absl::OkStatus();
}

absl::Status ReadRun(const GbenchCsv& table, Collector& out) {
  const std::vector<size_t> counters = table.CounterColumns();
  CellNumbers numbers(table.separator);
  for (const CsvRow& row : table.rows) {
    numbers.SurveyCount(table.Cell(row, "iterations"), row.line);
    numbers.SurveyValue(table.Cell(row, "real_time"), row.line);
    numbers.SurveyValue(table.Cell(row, "cpu_time"), row.line);
    for (const size_t i : counters) {
      if (i < row.fields.size()) numbers.SurveyValue(row.fields[i], row.line);
    }
  }
  RETURN_IF_ERROR(numbers.Settle(out));
  std::vector<GbenchRow> rows;
  for (const CsvRow& row : table.rows) {
    out.AtLine(row.line);
    RETURN_IF_ERROR(ReadRow(table, counters, row, numbers, rows));
  }
  MarkAggregates(rows);
  MarkFamilies(rows);
  AddGbenchRun(rows, out);
  return absl::OkStatus();
}

}  // namespace

absl::Status ReadGbenchCsv(Lines lines, Collector& out) {
  std::vector<GbenchCsv> tables;
  for (const Line& line : lines) {
    if (std::optional<GbenchCsv> table = TableStartedBy(line)) {
      tables.push_back(*std::move(table));
    } else if (!tables.empty()) {
      CsvRow row = RowOf(line, tables.back().separator);
      if (IsRow(line, row, tables.back())) tables.back().rows.push_back(std::move(row));
    }
  }
  for (const GbenchCsv& table : tables) RETURN_IF_ERROR(ReadRun(table, out));
  return absl::OkStatus();
}

}  // namespace benchsieve::formats
