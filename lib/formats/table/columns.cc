#include "formats/table/columns.h"

#include <algorithm>
#include <string_view>
#include <utility>

#include "formats/table/doubts.h"
#include "formats/table/header_words.h"
#include "record/unit.h"
#include "text/diagnostic.h"
#include "text/strings.h"

namespace benchsieve::formats {
namespace {

using Role = TableColumn::Role;
using Topic = ColumnHeader::Topic;
using Spread = ColumnHeader::Spread;

// The columns that `name` stands for: those with that header, or else the one of that number.
std::vector<size_t> ColumnsNamed(std::string_view name, const CsvRow& header) {
  std::vector<size_t> found;
  for (size_t i = 0; i < header.fields.size(); ++i) {
    if (EqualsIgnoringCase(header.fields[i], name)) found.push_back(i);
  }
  for (size_t i = 0; i < header.fields.size() && found.empty(); ++i) {
    if (name == std::to_string(i + 1)) found.push_back(i);
  }
  return found;
}

void ApplyChoice(const ColumnChoice& choice, const CsvRow& header,
                 std::vector<TableColumn>& columns, Collector& out) {
  // In the order of ColumnChoice::Role.
  constexpr Role kRoles[] = {Role::kName, Role::kParameter, Role::kMeasurement, Role::kIgnored};
  const Role role = kRoles[static_cast<size_t>(choice.role)];
  std::string_view name = choice.column;
  std::string_view unit;
  if (const size_t equals = name.rfind('=');
      role == Role::kMeasurement && equals != kNowhere && ColumnsNamed(name, header).empty()) {
    unit = name.substr(equals + 1);
    name = name.substr(0, equals);
  }
  const std::vector<size_t> named = ColumnsNamed(name, header);
  // Another input may have it.
  if (named.empty()) {
    const std::vector<std::string_view> names(header.fields.begin(), header.fields.end());
    out.Warn(Concat("this table has no column ", Quoted(name), DidYouMean(name, names)));
  }
  for (const size_t index : named) {
    TableColumn& column = columns[index];
    column.role = role;
    column.is_chosen = true;
    if (!unit.empty()) column.header.SetUnit(unit);
  }
}

class RoleFinder {
 public:
  explicit RoleFinder(std::vector<TableColumn>& columns) : columns_(columns) {}

  void Find() {
    is_long_ = Any([](const TableColumn& column) {
      return column.header.topic == Topic::kValue &&
             (!column.is_chosen || column.role == Role::kMeasurement);
    });
    has_units_ = is_long_ || Any([](const TableColumn& column) {
                   return column.header.HasKnownUnit() ||
                          (!column.header.unit.empty() && column.header.topic == Topic::kResult &&
                           column.cells.HasNumbers());
                 });
    MarkMinimaInBrackets();
    // The role of a spread depends on the measurements beside it.
    std::vector<TableColumn*> spreads;
    for (TableColumn& column : columns_) {
      if (column.is_chosen) continue;
      if (column.header.spread != Spread::kNone && column.cells.IsMostlyNumbers()) {
        spreads.push_back(&column);
      } else {
        column.role = RoleOf(column);
      }
    }
    std::vector<Role> roles;
    roles.reserve(spreads.size());
    for (TableColumn* spread : spreads) {
      roles.push_back(RoleOfSpread(*spread));
      spread->is_loose_spread = IsLooseSpread(spread->header);
    }
    for (size_t i = 0; i < spreads.size(); ++i) spreads[i]->role = roles[i];
    if (!Has(Role::kMeasurement)) MeasureWhatIsLeft();
    ConnectUnitColumn();
    ChooseName();
  }

 private:
  template <typename Test>
  bool Any(const Test& test) const {
    return std::ranges::any_of(columns_, test);
  }

  bool Has(Role role) const {
    return Any([&](const TableColumn& column) { return column.role == role; });
  }

  // `time (min)` is in minutes, unless it stands beside `time (max)`.
  void MarkMinimaInBrackets() {
    if (!Any([](const TableColumn& column) {
          return EqualsIgnoringCase(column.header.unit, "max");
        }))
      return;
    for (TableColumn& column : columns_) {
      if (column.header.unit != "min") continue;
      column.header.SetUnit("minimum");
      column.header.spread = Spread::kBound;
    }
  }

  Role RoleOf(const TableColumn& column) const {
    const CellSurvey& cells = column.cells;
    switch (column.header.topic) {
      case Topic::kUnnamed:
        // pandas and R write the names of rows so.
        return &column == columns_.data() && !cells.HasNumbers() && !cells.IsDates() &&
                       !cells.IsEmpty() && !Any([](const TableColumn& other) {
                         return other.header.topic == Topic::kName;
                       })
                   ? Role::kParameter
                   : Role::kIgnored;
      case Topic::kDate:
      case Topic::kRunNumber:
        return Role::kIgnored;
      case Topic::kRunCount:
        return cells.IsMostlyNumbers() ? Role::kIgnored : Role::kParameter;
      case Topic::kName:
        return Has(Role::kName) ? Role::kParameter : Role::kName;
      case Topic::kIterations:
        return Role::kIterations;
      case Topic::kValue:
        return Role::kMeasurement;
      case Topic::kMetric:
        return is_long_ ? Role::kMetric : Role::kParameter;
      case Topic::kUnit:
      case Topic::kParameter:
        return Role::kParameter;
      case Topic::kSettingOrResult:
      case Topic::kResult:
        if (cells.IsDates()) return Role::kIgnored;
        // Text in a column of results is an error, but `runtime` may also hold names.
        return column.header.HasKnownUnit() || cells.HasNumbers() ||
                       (cells.StartsWithDigits() && column.header.IsPlainResult())
                   ? Role::kMeasurement
                   : Role::kParameter;
      case Topic::kUnknown:
        break;
    }
    const bool is_measured = !has_units_ && cells.IsMostlyNumbers() &&
                             !column.header.IsIdentifier() && !PrecedesBareUnit(column);
    return is_measured ? Role::kMeasurement : Role::kParameter;
  }

  // True if the first known result stands to the right, and has a header such as `ms` or `gflops`.
  bool PrecedesBareUnit(const TableColumn& column) const {
    const auto result = std::ranges::find(
        columns_, Topic::kResult, [](const TableColumn& other) { return other.header.topic; });
    if (result == columns_.end() || &*result < &column) return false;
    const std::string unit = ParseUnit(result->header.label).name;
    return IsTime(unit) || IsRate(unit);
  }

  static bool Describes(const ColumnHeader& spread, const ColumnHeader& measured) {
    if (spread.HasKnownUnit() &&
        (measured.HasKnownUnit() ? spread.known_unit != measured.known_unit
                                 : !measured.IsPlainResult() && measured.topic != Topic::kValue)) {
      return false;
    }
    // `min_time` describes `mean`, but `max_rss` does not.
    return std::ranges::all_of(spread.subject, [&](const std::string& word) {
      return std::ranges::count(measured.subject, word) > 0 ||
             (measured.subject.empty() && (IsAmong(word, kDurationWords) || word == "value"));
    });
  }

  // `sort_std` describes `sort_time`, but `std_sort` may be a rival of `quick_sort`.
  bool IsLooseSpread(const ColumnHeader& spread) const {
    if (std::ranges::all_of(spread.subject, IsResultWord)) return false;
    const auto is_accounted_for = [&](const std::string& word) {
      return IsResultWord(word) || std::ranges::count(spread.subject, word) > 0;
    };
    bool describes_any = false;
    for (const TableColumn& other : columns_) {
      if (other.role != Role::kMeasurement || !Describes(spread, other.header)) continue;
      if (std::ranges::all_of(other.header.subject, is_accounted_for)) return false;
      describes_any = true;
    }
    return describes_any;
  }

  Role RoleOfSpread(const TableColumn& column) const {
    const ColumnHeader& header = column.header;
    const bool describes_another = Any([&](const TableColumn& other) {
      return other.role == Role::kMeasurement && Describes(header, other.header);
    });
    if (describes_another) return Role::kIgnored;
    const bool is_of_result = header.subject.empty() || header.topic == Topic::kResult;
    if (!is_of_result) return RoleOf(column);
    // The best time may be all that a table has.
    return header.spread == Spread::kBound || !header.subject.empty() ? Role::kMeasurement
                                                                      : Role::kIgnored;
  }

  // Where `size` is the only column of numbers, it is what was measured.
  void MeasureWhatIsLeft() {
    if (Any([](const TableColumn& column) { return column.header.spread == Spread::kDeviation; }))
      return;
    TableColumn* last = nullptr;
    for (TableColumn& column : columns_) {
      const Topic topic = column.header.topic;
      if (column.is_chosen || !column.cells.IsMostlyNumbers() ||
          (topic != Topic::kParameter && topic != Topic::kRunCount)) {
        continue;
      }
      if (last == nullptr || last->header.label != "size") last = &column;
    }
    if (last != nullptr) last->role = Role::kMeasurement;
  }

  void ConnectUnitColumn() {
    bool is_needed = false;
    for (TableColumn& column : columns_) {
      column.takes_unit = column.role == Role::kMeasurement && column.header.unit.empty() &&
                          (column.header.topic == Topic::kValue || column.header.IsPlainResult() ||
                           column.is_chosen);
      is_needed |= column.takes_unit;
    }
    for (TableColumn& column : columns_) {
      if (is_needed && !column.is_chosen && column.header.topic == Topic::kUnit &&
          !column.cells.HasNumbers()) {
        column.role = Role::kUnit;
        return;
      }
    }
  }

  // There is one name, and any other is a parameter.
  void ChooseName() {
    bool has_name = false;
    for (TableColumn& column : columns_) {
      if (column.role == Role::kName && std::exchange(has_name, true))
        column.role = Role::kParameter;
    }
    for (TableColumn& column : columns_) {
      if (has_name || column.is_chosen || column.role != Role::kParameter) continue;
      has_name = column.cells.StartsWithText();
      if (has_name) column.role = Role::kName;
    }
  }

  std::vector<TableColumn>& columns_;
  bool is_long_ = false;
  bool has_units_ = false;  // Then the headers say which columns are measurements.
};

}  // namespace

absl::StatusOr<std::vector<TableColumn>> ColumnsOf(const TableRows& rows, Collector& out) {
  // As many as a spreadsheet has. Some rules hold each column against all others.
  constexpr size_t kMostColumns = 16'384;
  const CsvRow& header = rows.header();
  out.AtLine(header.line);
  if (header.fields.size() > kMostColumns) {
    return Error("this table has more columns than the limit of %d", kMostColumns);
  }
  std::vector<TableColumn> columns;
  columns.reserve(header.fields.size());
  for (const std::string& field : header.fields) columns.push_back({ParseColumnHeader(field)});
  const CommaMeaning commas =
      rows.separator() == ';' ? CommaMeaning::kDecimal : CommaMeaning::kGrouping;
  RETURN_IF_ERROR(rows.ForEach(out, [&](const CsvRow& row) {
    for (size_t i = 0; i < columns.size(); ++i) columns[i].cells.Add(row.fields[i], commas);
    return absl::OkStatus();
  }));
  out.AtLine(header.line);
  for (const ColumnChoice& choice : out.options().columns)
    ApplyChoice(choice, header, columns, out);
  RoleFinder(columns).Find();
  RETURN_IF_ERROR(CheckRoles(columns, rows, out));
  return columns;
}

}  // namespace benchsieve::formats
