// Tells from the header and the values of a generic table what each of its columns holds.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/common/units.h"
#include "text/csv/reader.h"

namespace benchsieve::formats {

struct TableColumn {
  enum class Role : uint8_t {
    kParameter,
    kIgnored,
    kName,
    kIterations,
    kValue,  // Of a long table: a measurement that the next two describe.
    kUnit,
    kMetric,
    kMeasurement,
  };

  Role role = Role::kParameter;
  std::string header;  // In lower case.
  Unit unit;           // Of kMeasurement.
};

// The role of each column. REQUIRES: there are `rows`, each as wide as `header`.
std::vector<TableColumn> ColumnsOf(const CsvRow& header, std::span<const CsvRow> rows);

// True if one of the fields is a header that has a meaning of its own, such as `name` or `cpu_ms`.
bool HasKnownHeader(const CsvRow& row);

// True if the headers say which columns are measurements, so that the values need not.
bool HasUnitHeader(const CsvRow& row);

// True for a header such as `Cpu Us`, which may mean a unit but spells none in a known way.
bool HintsAtUnit(std::string_view header);

// `label-unit`, or whichever of them there is.
Unit LabelledUnit(std::string_view label, std::string_view unit);

}  // namespace benchsieve::formats
