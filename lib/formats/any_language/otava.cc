// The CSV that Apache Otava reads: a row for each run of a commit, and a column for each metric.

#include <algorithm>
#include <optional>

#include "absl/time/time.h"
#include "formats/common/harness_table.h"
#include "formats/common/readers.h"
#include "formats/table/header_unit.h"
#include "text/diagnostic.h"
#include "text/strings.h"

namespace benchsieve::formats {
namespace {

bool LooksLikeDate(std::string_view cell) {
  static const Pattern date(R"((?:\d{1,4}[-./]\d{1,2}[-./]\d|.*[A-Za-z]{3}.*\b\d{4}\b).*)");
  return !date.Match(cell).empty();
}

// `1.5 ms` and `8 100` are refused later, which is better than a metric that is taken for text.
bool IsMeantAsNumber(std::string_view cell) {
  static const Pattern grouped(R"(-?\d{1,3}(?:(?:[ ']|\xC2\xA0|\xE2\x80\xAF)\d{3})+(?:[.,]\d+)?)");
  return QuantityIn(cell).has_value() || !grouped.Match(cell).empty();
}

// It takes only a date that begins with the year, since 01/02/2026 has two readings.
std::optional<absl::Time> TimeInCell(std::string_view cell) {
  static const Pattern year_first(R"((\d{4})[-./](\d\d?)[-./](\d\d?)(?:[T ] *(.*))?)");
  const Groups date = year_first.Match(cell);
  absl::Time time;
  if (date.empty()) {
    return absl::ParseTime("%s", std::string(cell), &time, nullptr) ? std::optional(time)
                                                                    : std::nullopt;
  }
  const std::string text = Concat(date[1], '-', date[2], '-', date[3], ' ', date[4]);
  for (const char* clock : {"%H:%M:%E*S %Ez", "%H:%M:%E*S", "%H:%M %Ez", "%H:%M", ""}) {
    if (absl::ParseTime(Concat("%Y-%m-%d ", clock), text, &time, nullptr)) return time;
  }
  return std::nullopt;
}

// A time that is a number may as well have been measured, so it takes --from to read it as a date.
bool IsOtavaTable(const HarnessTable& table, const Options& options) {
  if (!table.Has("time") || !table.Has("commit")) return false;
  if (!options.from.empty()) return true;
  const auto is_dated = [&](const CsvRow& row) { return LooksLikeDate(table.Cell(row, "time")); };
  return !table.Has("name") && !table.Has("benchmark") && !table.Has("test") &&
         std::ranges::any_of(table.rows(), is_dated);
}

class OtavaReader {
 public:
  OtavaReader(const HarnessTable& table, Collector& out)
      : table_(table), numbers_(table.separator()), out_(out) {}

  absl::Status Read() {
    RETURN_IF_ERROR(table_.ForEachRow(out_, [&](const CsvRow& row) {
      rows_.push_back(&row);
      return table_.FilledCell(row, "commit").status();
    }));
    if (rows_.empty()) return absl::OkStatus();
    for (size_t column = 0; column < table_.headers().size(); ++column) Survey(column);
    RETURN_IF_ERROR(numbers_.Settle(out_));
    out_.AtLine(table_.line());
    if (metrics_.empty()) return Error("no column but \"time\" and \"commit\" holds numbers");
    SortByTime();
    for (const CsvRow* row : rows_) RETURN_IF_ERROR(ReadRow(*row));
    return absl::OkStatus();
  }

 private:
  struct Metric {
    size_t column = 0;
    std::string_view name;
    Unit unit;
  };

  // A column is a metric unless most of its cells are text. Text in a metric is an error.
  void Survey(size_t column) {
    const std::string& header = table_.headers()[column];
    if (header.empty() || column == table_.Find("time") || column == table_.Find("commit")) return;
    const bool is_branch = column == table_.Find("branch");
    ptrdiff_t lead_of_numbers = 0;
    for (const CsvRow* row : rows_) {
      const std::string& cell = row->fields[column];
      if (!cell.empty()) lead_of_numbers += IsMeantAsNumber(cell) ? 1 : -1;
      has_branches_ |= is_branch && cell != rows_[0]->fields[column];
    }
    if (is_branch) return;
    if (lead_of_numbers < 0) return attributes_.push_back(column);
    const UnitHeader split = SplitUnitHeader(header).value_or(UnitHeader{header});
    metrics_.push_back(
        {column, split.label.empty() ? header : split.label,
         LabelledUnit(split.unit.empty() ? LowerCase(split.label) : "", split.unit)});
    for (const CsvRow* row : rows_) numbers_.SurveyValue(row->fields[column], row->line);
  }

  void SortByTime() {
    using TimedRow = std::pair<absl::Time, const CsvRow*>;
    std::vector<TimedRow> timed;
    for (const CsvRow* row : rows_) {
      const std::string_view cell = table_.Cell(*row, "time");
      const std::optional<absl::Time> time = TimeInCell(cell);
      if (!time) {
        out_.AtLine(row->line);
        return out_.Warn(Concat(Quoted(cell),
                                " is no time like 2026-03-02 09:00, so the rows keep the order of "
                                "the file; the oldest must come first"));
      }
      timed.emplace_back(*time, row);
    }
    // In a file that begins with the latest row, the rows of one day are reversed too.
    if (timed.front().first > timed.back().first) std::ranges::reverse(timed);
    std::ranges::stable_sort(timed, {}, &TimedRow::first);
    std::ranges::transform(timed, rows_.begin(), &TimedRow::second);
  }

  absl::Status ReadRow(const CsvRow& row) const {
    const std::vector<std::string>& headers = table_.headers();
    out_.AtLine(row.line);
    out_.Configure("", "");
    out_.SetKey("commit", table_.Cell(row, "commit"));
    out_.AddContext("time", table_.Cell(row, "time"));
    for (const size_t column : attributes_) out_.SetKey(headers[column], row.fields[column]);
    for (const Metric& metric : metrics_) {
      const std::string& cell = row.fields[metric.column];
      if (cell.empty()) continue;
      ASSIGN_OR_RETURN(const double number, numbers_.ValueIn(cell, headers[metric.column]));
      NameBuilder name(NamePartFrom(NameSource::kHarness, metric.name));
      // Branches share no commits, so a key would not keep them apart.
      if (has_branches_) name.Parameter("branch", table_.Cell(row, "branch"));
      out_.Add(name, {.values = {metric.unit.Of(number)}});
    }
    return absl::OkStatus();
  }

  const HarnessTable& table_;
  std::vector<const CsvRow*> rows_;
  std::vector<Metric> metrics_;
  std::vector<size_t> attributes_;  // Columns.
  bool has_branches_ = false;
  CellNumbers numbers_;
  Collector& out_;
};

}  // namespace

absl::Status ReadOtava(Lines lines, Collector& out) {
  for (const HarnessTable& table : FindCsvTables(lines, {"commit", "time"})) {
    if (IsOtavaTable(table, out.options())) RETURN_IF_ERROR(OtavaReader(table, out).Read());
  }
  return absl::OkStatus();
}

}  // namespace benchsieve::formats
