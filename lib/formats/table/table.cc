// Any table with a header, as scripts and spreadsheets write them.

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "formats/common/cells.h"
#include "formats/common/readers.h"
#include "formats/table/columns.h"
#include "formats/table/header_unit.h"
#include "formats/table/printed_summary.h"
#include "formats/table/rows.h"
#include "record/unit.h"
#include "text/diagnostic.h"
#include "text/strings.h"

namespace benchsieve::formats {
namespace {

using Role = TableColumn::Role;

class RowReader {
 public:
  RowReader(const TableRows& rows, std::vector<TableColumn> columns, Collector& out)
      : rows_(rows), columns_(std::move(columns)), numbers_(rows.separator()), out_(out) {
    for (size_t i = 0; i < columns_.size(); ++i) {
      const TableColumn& column = columns_[i];
      if (column.role == Role::kMeasurement) {
        measured_.push_back({i, LabelledUnit(LabelOf(column), column.header.unit)});
        DeclareDirection(column.header, measured_.back().unit.name);
      } else if (column.role == Role::kParameter) {
        const std::string& header = rows.header().fields[i];
        parameters_.push_back(
            {i, header.empty() ? "column" + std::to_string(i + 1) : LowerCase(header)});
      }
    }
  }

  absl::Status ReadAll() {
    RETURN_IF_ERROR(Survey());
    // A row is a total only if it is the last, so such a row waits for the next.
    std::optional<CsvRow> total;
    const auto read = [&](const CsvRow& row) {
      if (total) RETURN_IF_ERROR(Read(*std::exchange(total, std::nullopt)));
      if (!EqualsIgnoringCase(Cell(row, name_), "total")) return Read(row);
      total = row;
      return absl::OkStatus();
    };
    RETURN_IF_ERROR(rows_.ForEach(out_, read));
    if (!total) return absl::OkStatus();
    if (!SumsTheOthers(*total)) return Read(*total);
    out_.AtLine(total->line);
    out_.Warn("this row is the total of those above, and is left out");
    return absl::OkStatus();
  }

 private:
  struct Measured {
    size_t column = 0;
    Unit unit;               // Unless a row has its own.
    double sum = 0;          // Of the rows so far.
    double written_sum = 0;  // As a spreadsheet adds them, whatever their units.
  };
  struct Parameter {
    size_t column = 0;
    std::string key;
  };

  static std::string_view LabelOf(const TableColumn& column) {
    return column.header.topic == ColumnHeader::Topic::kValue ? std::string_view()
                                                              : column.header.label;
  }

  // A header without a unit may still say which way is better.
  void DeclareDirection(const ColumnHeader& header, const std::string& unit) {
    const std::string_view direction = header.DirectionOfSubject();
    if (!direction.empty() && header.unit.empty() && UsualDirection(unit) == Direction::kUnknown) {
      out_.Declare(unit, direction);
    }
  }

  static std::string_view Cell(const CsvRow& row, size_t column) {
    return column < row.fields.size() ? row.fields[column] : std::string_view();
  }

  // It is past the last column if none has the role.
  size_t IndexOf(Role role) const {
    return std::ranges::find(columns_, role, &TableColumn::role) - columns_.begin();
  }

  // Finds what commas mean, and which metrics of a long table only describe another.
  absl::Status Survey() {
    const bool has_commas = std::ranges::any_of(
        columns_, [](const TableColumn& column) { return column.cells.HasCommas(); });
    if (!has_commas && metric_ == columns_.size()) return absl::OkStatus();
    RETURN_IF_ERROR(rows_.ForEach(out_, [&](const CsvRow& row) {
      numbers_.SurveyCount(Cell(row, iterations_), row.line);
      for (const Measured& measured : measured_) {
        const std::optional<Quantity> quantity = QuantityIn(row.fields[measured.column]);
        if (quantity) numbers_.SurveyValue(quantity->number, row.line);
      }
      if (metric_ < columns_.size()) is_spread_.try_emplace(row.fields[metric_]);
      return absl::OkStatus();
    }));
    bool has_other_metric = false;
    for (auto& [metric, is_spread] : is_spread_) {
      const ColumnHeader header = ParseColumnHeader(metric);
      is_spread = header.spread != ColumnHeader::Spread::kNone && header.subject.empty();
      has_other_metric |= !is_spread;
    }
    if (!has_other_metric) is_spread_.clear();
    return numbers_.Settle(out_);
  }

  bool SumsTheOthers(const CsvRow& total) const {
    for (const Measured& measured : measured_) {
      if (total.fields[measured.column].empty()) continue;
      const absl::StatusOr<Value> value = ValueIn(total, measured);
      const auto is_near = [](double sum, double number) {
        return std::abs(sum - number) <= 1e-3 * std::abs(sum);
      };
      return rows_read_ >= 2 && value.ok() &&
             (is_near(measured.sum, value->number) ||
              (has_unit_column() &&
               is_near(measured.written_sum, WrittenNumberIn(total, measured))));
    }
    return false;
  }

  bool has_unit_column() const { return unit_ < columns_.size(); }

  double WrittenNumberIn(const CsvRow& row, const Measured& measured) const {
    const std::string& cell = row.fields[measured.column];
    return IsNumberCell(cell) ? numbers_.ValueIn(cell, "").value_or(0) : 0;
  }

  absl::StatusOr<Value> ValueIn(const CsvRow& row, const Measured& measured) const {
    const TableColumn& column = columns_[measured.column];
    const std::string& header = rows_.header().fields[measured.column];
    const std::string& cell = row.fields[measured.column];
    const Quantity quantity = QuantityIn(cell).value_or(Quantity{cell});
    ASSIGN_OR_RETURN(const double number, numbers_.ValueIn(quantity.number, header));
    const bool has_metric =
        column.header.topic == ColumnHeader::Topic::kValue && metric_ < columns_.size();
    std::string_view unit = quantity.unit;
    if (unit.empty()) unit = column.takes_unit ? Cell(row, unit_) : std::string_view();
    if (unit.empty() && column.header.unit.empty() && column.cells.HasUnits()) {
      return Error("%s in the column %s has no unit, but others there have one; add it",
                   Quoted(cell), Quoted(header));
    }
    if (unit.empty() && !has_metric) return measured.unit.Of(number);
    const Unit own = LabelledUnit(has_metric ? Cell(row, metric_) : LabelOf(column),
                                  unit.empty() ? column.header.unit : unit);
    if (!has_metric && !column.header.unit.empty() && own.name != measured.unit.name) {
      return Error("%s does not fit the unit of the column %s; correct one of them", Quoted(cell),
                   Quoted(header));
    }
    return own.Of(number);
  }

  NameBuilder NameIn(const CsvRow& row) const {
    NameBuilder name(name_ < columns_.size() ? Cell(row, name_) : "Row");
    for (const auto& [column, key] : parameters_) {
      if (!row.fields[column].empty()) name.Parameter(key, row.fields[column]);
    }
    return name;
  }

  absl::Status Read(const CsvRow& row) {
    out_.AtLine(row.line);
    ++rows_read_;
    if (!is_spread_.empty() && is_spread_[row.fields[metric_]]) return absl::OkStatus();
    ASSIGN_OR_RETURN(const int64_t iterations,
                     numbers_.CountIn(Cell(row, iterations_), "iterations"));
    Series samples;
    for (Measured& measured : measured_) {
      if (row.fields[measured.column].empty()) continue;
      ASSIGN_OR_RETURN(Value value, ValueIn(row, measured));
      measured.sum += value.number;
      if (has_unit_column()) measured.written_sum += WrittenNumberIn(row, measured);
      // A unit that comes again starts another sample.
      size_t& last_sample = last_samples_[value.unit];
      if (samples.empty() || last_sample == sample_count_) {
        samples.push_back({iterations});
        ++sample_count_;
      }
      last_sample = sample_count_;
      samples.back().values.push_back(std::move(value));
    }
    const bool lacks_name = name_ < columns_.size() && row.fields[name_].empty();
    if (samples.empty()) {
      if (!lacks_name) out_.Warn(NameIn(row), "has no value in this row");
      return absl::OkStatus();
    }
    if (lacks_name) return Error("this row has no name; fill it in, also where cells were merged");
    out_.AddSeries(NameIn(row), std::move(samples));
    return absl::OkStatus();
  }

  const TableRows& rows_;
  const std::vector<TableColumn> columns_;
  const size_t name_ = IndexOf(Role::kName);
  const size_t iterations_ = IndexOf(Role::kIterations);
  const size_t unit_ = IndexOf(Role::kUnit);
  const size_t metric_ = IndexOf(Role::kMetric);
  std::vector<Measured> measured_;
  std::vector<Parameter> parameters_;
  absl::flat_hash_map<std::string, bool> is_spread_;  // By metric.
  CellNumbers numbers_;
  Collector& out_;

  size_t rows_read_ = 0;
  size_t sample_count_ = 0;
  absl::flat_hash_map<std::string, size_t> last_samples_;  // The last that has each unit, from 1.
};

}  // namespace

absl::Status ReadTable(std::string_view text, Collector& out) {
  RETURN_IF_ERROR(RefusePrintedSummary(text, out));
  absl::StatusOr<std::optional<TableRows>> found = FindTableRows(text, out);
  if (!found.ok() || !*found) RETURN_IF_ERROR(RefuseConsoleTable(text, out));
  ASSIGN_OR_RETURN(const std::optional<TableRows> rows, std::move(found));
  if (!rows) return absl::OkStatus();
  ASSIGN_OR_RETURN(std::vector<TableColumn> columns, ColumnsOf(*rows, out));
  return RowReader(*rows, std::move(columns), out).ReadAll();
}

}  // namespace benchsieve::formats
