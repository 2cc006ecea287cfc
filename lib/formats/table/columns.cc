#include "formats/table/columns.h"

#include <algorithm>
#include <optional>

#include "formats/common/cells.h"
#include "formats/common/lines.h"
#include "record/name_builder.h"
#include "text/diagnostic.h"
#include "text/strings.h"

namespace benchsieve::formats {
namespace {

using Role = TableColumn::Role;

constexpr std::string_view kRepetitionWords[] = {"run", "rep", "repetition", "trial", "sample"};
constexpr std::string_view kUnitSuffixes[] = {"ns", "us", "ms", "s", "bytes"};

struct KnownHeader {
  std::string_view name;
  Role role;
};
constexpr KnownHeader kKnownHeaders[] = {
    {"", Role::kIgnored},          {"date", Role::kIgnored},
    {"timestamp", Role::kIgnored}, {"name", Role::kName},
    {"benchmark", Role::kName},    {"test", Role::kName},
    {"value", Role::kValue},       {"unit", Role::kUnit},
    {"metric", Role::kMetric},     {"iterations", Role::kIterations},
};

// `time`, `run 2`, `trial_3`.
bool SaysNothing(std::string_view label) {
  if (label == "time") return true;
  const std::string_view undigited = label.substr(0, label.find_last_not_of("0123456789") + 1);
  const std::string_view word = undigited.substr(0, undigited.find_last_not_of(" _-#") + 1);
  return undigited.size() < label.size() && std::ranges::count(kRepetitionWords, word) > 0;
}

std::optional<Unit> UnitInHeader(std::string_view header) {
  if (header.ends_with(')') || header.ends_with(']')) {
    if (const size_t open = header.rfind(header.back() == ')' ? '(' : '[');
        open != std::string_view::npos) {
      return LabelledUnit(LowerCase(header.substr(0, open)),
                          header.substr(open + 1, header.size() - open - 2));
    }
  }
  const std::string lower = LowerCase(header);
  if (const size_t last = lower.rfind('_');
      last != std::string::npos && std::ranges::count(kUnitSuffixes, lower.substr(last + 1)) > 0) {
    return LabelledUnit(lower.substr(0, last), lower.substr(last + 1));
  }
  if (header.find('/') != std::string_view::npos && header.find(' ') == std::string_view::npos) {
    return ParseUnit(header);
  }
  return std::nullopt;
}

TableColumn ColumnByHeader(std::string_view header) {
  TableColumn column = {.header = LowerCase(header)};
  if (const KnownHeader* known = FindByName(kKnownHeaders, column.header)) {
    column.role = known->role;
  } else if (std::ranges::count(kRepetitionWords, column.header) > 0) {
    column.role = Role::kIgnored;
  } else if (std::optional<Unit> unit = UnitInHeader(header)) {
    column.role = Role::kMeasurement;
    column.unit = *std::move(unit);
  }
  return column;
}

std::string_view FirstValue(std::span<const CsvRow> rows, size_t column) {
  for (const CsvRow& row : rows) {
    if (!row.fields[column].empty()) return row.fields[column];
  }
  return "";
}

}  // namespace

std::vector<TableColumn> ColumnsOf(const CsvRow& header, std::span<const CsvRow> rows) {
  std::vector<TableColumn> columns;
  const auto has = [&](Role role) {
    return std::ranges::find(columns, role, &TableColumn::role) != columns.end();
  };
  for (const std::string& field : header.fields) {
    TableColumn column = ColumnByHeader(field);
    if (column.role == Role::kName && has(Role::kName)) column.role = Role::kParameter;
    columns.push_back(std::move(column));
  }
  const bool is_long = has(Role::kValue);
  const bool has_measurement = HasUnitHeader(header);
  bool has_name = has(Role::kName);
  for (size_t i = 0; i < columns.size(); ++i) {
    TableColumn& column = columns[i];
    if (!is_long && (column.role == Role::kUnit || column.role == Role::kMetric)) {
      column.role = Role::kParameter;
    }
    if (column.role != Role::kParameter) continue;
    const std::string& in_first_row = rows[0].fields[i];
    if (!has_measurement && IsNumberCell(FirstValue(rows, i))) {
      column.role = Role::kMeasurement;
      column.unit = LabelledUnit(column.header, "");
    } else if (!has_name && !in_first_row.empty() && !IsNumberCell(in_first_row)) {
      column.role = Role::kName;
      has_name = true;
    }
  }
  return columns;
}

bool HasKnownHeader(const CsvRow& row) {
  return std::ranges::any_of(row.fields, [](const std::string& field) {
    const Role role = ColumnByHeader(field).role;
    return role != Role::kParameter && role != Role::kIgnored;
  });
}

bool HasUnitHeader(const CsvRow& row) {
  return std::ranges::any_of(row.fields, [](const std::string& field) {
    const Role role = ColumnByHeader(field).role;
    return role == Role::kValue || role == Role::kMeasurement;
  });
}

bool HintsAtUnit(std::string_view header) {
  const size_t gap = header.find_last_of(" -.");
  return header.ends_with("\uFF09") ||  // A full-width `)`.
         (gap != std::string_view::npos && IsTimeUnit(LowerCase(header.substr(gap + 1))));
}

Unit LabelledUnit(std::string_view label, std::string_view unit) {
  label = Trim(label);
  Unit labelled = ParseUnit(unit);
  const std::string prefix = FillBlanks(label, '-');
  if (prefix.empty() || SaysNothing(LowerCase(label))) return labelled;
  labelled.name = Trim(unit).empty() ? prefix : Concat(prefix, '-', labelled.name);
  return labelled;
}

}  // namespace benchsieve::formats
