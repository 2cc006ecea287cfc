// A table that a harness wrote as CSV or Markdown, whose columns are known by their headers.
//
//   for (const HarnessTable& table : FindCsvTables(lines, {"Name", "Mean"})) {
//     ASSIGN_OR_RETURN(const CellNumbers numbers, table.Numbers({"Mean"}, out));
//     RETURN_IF_ERROR(table.ForEachRow(out, [&](const CsvRow& row) {
//       return Use(table.Cell(row, "Name"), numbers.ValueIn(table.Cell(row, "Mean"), "Mean"));
//     }));
//   }
//
// Only the letters and digits of a header count, in either case, because people restyle headers in
// a spreadsheet. They may also move the columns.
#pragma once

#include <functional>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/common/cells.h"
#include "formats/common/lines.h"

namespace benchsieve::formats {

class HarnessTable {
 public:
  using Headers = std::initializer_list<std::string_view>;

  HarnessTable(CsvRow header, std::vector<CsvRow> rows, char separator);

  const std::vector<std::string>& headers() const { return header_.fields; }
  const std::vector<CsvRow>& rows() const { return rows_; }
  char separator() const { return separator_; }
  int64_t line() const { return header_.line; }

  // The index of the first column with this header.
  std::optional<size_t> Find(std::string_view header) const;
  bool Has(std::string_view header) const { return Find(header).has_value(); }

  // A column such as `Mean [ms]`. Its unit is empty if the header is `Mean` alone.
  struct UnitColumn {
    std::string_view header;
    std::string_view unit;
  };
  std::optional<UnitColumn> FindWithUnit(std::string_view header) const;

  // Empty if there is no such column.
  std::string_view Cell(const CsvRow& row, std::string_view header) const;
  // Fails for an empty cell.
  absl::StatusOr<std::string_view> FilledCell(const CsvRow& row, std::string_view header) const;

  // Adds the filled cells of the columns `WORD: key` or `WORD_key` to `name`, as parameters.
  void AddParameters(const CsvRow& row, std::string_view word, NameBuilder& name) const;

  // Settles what commas mean, from the first word of each cell in these columns.
  absl::StatusOr<CellNumbers> Numbers(Headers headers, Collector& out,
                                      std::optional<CommaMeaning> if_both_fit = {}) const;

  // Warns of a column that someone added, since its rows may be meant as different benchmarks.
  // A header is the harness's own if it starts with one of `own`.
  void WarnOfAddedColumn(Headers own, Collector& out) const;

  // Calls `read` with `out` at each row's line. It fails at a row of another width, and leaves
  // out, with a warning, a line of a CSV file that is one piece of text, and a last row of totals.
  absl::Status ForEachRow(Collector& out,
                          const std::function<absl::Status(const CsvRow&)>& read) const;

 private:
  CsvRow header_;
  std::vector<std::string> keys_;  // What counts of each header.
  std::vector<CsvRow> rows_;
  char separator_;
};

// Each table whose header has all the `needed` columns. A table reaches to the next such header,
// since people append one run's file to another's.
std::vector<HarnessTable> FindCsvTables(Lines lines, HarnessTable::Headers needed);

// The same for Markdown, where a header may have a unit after the needed word.
std::vector<HarnessTable> FindMarkdownTables(Lines lines, HarnessTable::Headers needed);

// Warns of a row that comes again under another Markdown heading, as far as its cells before the
// column `Mean` go. Both are samples of one benchmark, though the headings may mean two.
void WarnOfRowsUnderTwoHeadings(const std::vector<HarnessTable>& tables, Lines lines,
                                Collector& out);

}  // namespace benchsieve::formats
