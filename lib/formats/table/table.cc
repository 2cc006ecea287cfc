// Any table with a header, as scripts and spreadsheets write them.

#include <algorithm>
#include <cmath>
#include <optional>

#include "absl/container/flat_hash_set.h"
#include "formats/common/cells.h"
#include "formats/common/readers.h"
#include "formats/table/columns.h"
#include "text/diagnostic.h"
#include "text/strings.h"

namespace benchsieve::formats {
namespace {

using Role = TableColumn::Role;

struct Table {
  char separator = ',';
  CsvRow header;
  std::vector<CsvRow> rows;
};

bool HoldsNumber(const CsvRow& row) { return std::ranges::any_of(row.fields, IsNumberCell); }

// How many fields say something. A dash does not.
ptrdiff_t CountWords(const CsvRow& row) {
  return std::ranges::count_if(
      row.fields, [](const std::string& field) { return !field.empty() && field != "-"; });
}

bool CouldBeHeader(const CsvRow& row) { return CountWords(row) >= 2 && !HoldsNumber(row); }

// `above` holds the rows right above the first one with a number. The last is the header, unless an
// earlier one plainly is: then the first data rows have text or nothing for their measurements.
std::optional<size_t> HeaderAmong(const std::vector<CsvRow>& above) {
  for (size_t i = above.size(); i-- > 0;) {
    if (CouldBeHeader(above[i]) && HasKnownHeader(above[i])) return i;
  }
  if (above.empty()) return std::nullopt;
  size_t header = above.size() - 1;
  // A row of units leaves some columns out.
  if (header > 0 && CountWords(above[header - 1]) > CountWords(above[header])) --header;
  return CouldBeHeader(above[header]) ? std::optional(header) : std::nullopt;
}

std::optional<Table> FindTable(std::string_view text, char separator) {
  if (text.find(separator) == std::string_view::npos) return std::nullopt;
  CsvReader reader(text, separator);
  std::vector<CsvRow> above;  // All of one width, and without a number.
  for (CsvRow row; NextFilledRow(reader, row);) {
    if (row.fields.size() < 2 || (!above.empty() && above[0].fields.size() != row.fields.size())) {
      above.clear();
    }
    if (!HoldsNumber(row)) {
      above.push_back(row);
      continue;
    }
    if (const std::optional<size_t> header = HeaderAmong(above)) {
      Table table = {separator, above[*header]};
      table.rows.assign(above.begin() + static_cast<ptrdiff_t>(*header) + 1, above.end());
      do {
        // Files that were joined repeat the header.
        if (row.fields != table.header.fields) table.rows.push_back(row);
      } while (NextFilledRow(reader, row));
      return table;
    }
    above.clear();
  }
  return std::nullopt;
}

absl::Status CheckShape(const Table& table, Collector& out) {
  for (const CsvRow& row : table.rows) {
    out.AtLine(row.line);
    if (row.unclosed) return Error("a quote in this row is never closed; close it");
    if (row.fields.size() != table.header.fields.size()) {
      return Error(
          "this row has %s, but the header in line %d has %d; complete or remove it, and quote a "
          "field that holds the separator",
          Counted(row.fields.size(), "field"), table.header.line, table.header.fields.size());
    }
  }
  return absl::OkStatus();
}

class RowReader {
 public:
  explicit RowReader(const Table& table)
      : table_(table), columns_(ColumnsOf(table.header, table.rows)), numbers_(table.separator) {}

  absl::Status ReadAll(Collector& out) {
    for (const CsvRow& row : table_.rows) {
      for (size_t i = 0; i < columns_.size(); ++i) {
        if (columns_[i].role == Role::kIterations) numbers_.SurveyCount(row.fields[i], row.line);
        if (IsMeasured(i)) numbers_.SurveyValue(row.fields[i], row.line);
      }
    }
    RETURN_IF_ERROR(numbers_.Settle(out));
    WarnOfDoubtfulParameters(out);
    for (const CsvRow& row : table_.rows) {
      out.AtLine(row.line);
      if (&row == &table_.rows.back() && IsTotal(row)) {
        out.Warn("this row is the total of those above, and is left out");
      } else {
        RETURN_IF_ERROR(Read(row, out));
      }
    }
    return absl::OkStatus();
  }

 private:
  // A measurement that is taken for a parameter would give each row a benchmark of its own.
  void WarnOfDoubtfulParameters(Collector& out) const {
    out.AtLine(table_.header.line);
    for (size_t i = 0; i < columns_.size(); ++i) {
      if (columns_[i].role != Role::kParameter && columns_[i].role != Role::kName) continue;
      const std::string& header = table_.header.fields[i];
      const auto numbers = static_cast<size_t>(std::ranges::count_if(
          table_.rows, [&](const CsvRow& row) { return IsNumberCell(row.fields[i]); }));
      if (numbers == table_.rows.size() && HintsAtUnit(header)) {
        out.Warn(
            Concat("the column ", Quoted(header),
                   " is read as a parameter; to measure it, write its header like \"time (ms)\""));
      } else if (numbers > 1 && numbers + 1 == table_.rows.size() &&
                 !IsNumberCell(table_.rows[0].fields[i]) && !HasUnitHeader(table_.header)) {
        out.Warn(Concat("the column ", Quoted(header),
                        " goes into the names, because its first value is not a number"));
      }
    }
  }

  bool IsTotal(const CsvRow& last) const {
    if (!EqualsIgnoringCase(Cell(last, Role::kName), "total") || table_.rows.size() < 3)
      return false;
    for (size_t i = 0; i < columns_.size(); ++i) {
      if (!IsMeasured(i) || last.fields[i].empty()) continue;
      const auto number = [&](const CsvRow& row) {
        return numbers_.ValueIn(row.fields[i], "").value_or(0);
      };
      double sum = -number(last);
      for (const CsvRow& row : table_.rows) sum += number(row);
      return std::abs(sum - number(last)) <= 1e-3 * std::abs(sum);
    }
    return false;
  }

  bool IsMeasured(size_t column) const {
    return columns_[column].role == Role::kValue || columns_[column].role == Role::kMeasurement;
  }

  std::string_view Cell(const CsvRow& row, Role role, std::string_view otherwise = "") const {
    const size_t index = std::ranges::find(columns_, role, &TableColumn::role) - columns_.begin();
    return index < columns_.size() ? row.fields[index] : otherwise;
  }

  NameBuilder NameIn(const CsvRow& row) const {
    NameBuilder name(Cell(row, Role::kName, "Row"));
    for (size_t i = 0; i < columns_.size(); ++i) {
      if (columns_[i].role != Role::kParameter || row.fields[i].empty()) continue;
      name.Parameter(columns_[i].header, row.fields[i]);
    }
    return name;
  }

  absl::Status Read(const CsvRow& row, Collector& out) const {
    ASSIGN_OR_RETURN(const int64_t iterations,
                     numbers_.CountIn(Cell(row, Role::kIterations), "iterations"));
    Series samples;
    absl::flat_hash_set<std::string> units;  // Of the last sample.
    for (size_t i = 0; i < columns_.size(); ++i) {
      if (!IsMeasured(i) || row.fields[i].empty()) continue;
      ASSIGN_OR_RETURN(const double number,
                       numbers_.ValueIn(row.fields[i], table_.header.fields[i]));
      Value value = columns_[i].role == Role::kValue
                        ? LabelledUnit(Cell(row, Role::kMetric), Cell(row, Role::kUnit)).Of(number)
                        : columns_[i].unit.Of(number);
      if (samples.empty() || units.contains(value.unit)) {
        samples.push_back({iterations});
        units.clear();
      }
      units.insert(value.unit);
      samples.back().values.push_back(std::move(value));
    }
    if (samples.empty()) return absl::OkStatus();
    if (Cell(row, Role::kName, "Row").empty()) {
      return Error("this row has no name; fill it in, also where cells were merged");
    }
    out.AddSeries(NameIn(row), std::move(samples));
    return absl::OkStatus();
  }

  const Table& table_;
  std::vector<TableColumn> columns_;
  CellNumbers numbers_;
};

}  // namespace

absl::Status ReadTable(std::string_view text, Collector& out) {
  for (const char separator : kSeparators) {
    if (const std::optional<Table> table = FindTable(text, separator)) {
      RETURN_IF_ERROR(CheckShape(*table, out));
      return RowReader(*table).ReadAll(out);
    }
  }
  return absl::OkStatus();
}

}  // namespace benchsieve::formats
