// Finds the unit in the header of a table's column, or in one of its cells.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "formats/common/units.h"

namespace benchsieve::formats {

struct UnitHeader {
  std::string_view label;  // The start of the header; it may be empty.
  std::string unit;        // As ParseUnit takes it.
};

// Splits `TIME (US)`, `peak_bytes`, `elapsedMs`, `time/ms`, `ops/s`, `read MB per sec` and the
// like.
std::optional<UnitHeader> SplitUnitHeader(std::string_view header);

// `label-unit`, or whichever of them there is. A label such as `time` or `run 2` counts as none.
Unit LabelledUnit(std::string_view label, std::string_view unit);

// A cell such as `12.5 ms`, `45%` or `3.1 ± 0.2`, or a plain number, which has no unit.
struct Quantity {
  std::string_view number;
  std::string_view unit;
};
std::optional<Quantity> QuantityIn(std::string_view cell);

}  // namespace benchsieve::formats
