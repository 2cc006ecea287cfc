// Converts the units that harnesses write to those of Go benchmarks.
//
//   Measure(1.5, "ms/iter")  // {"ns/op", 1500000}
#pragma once

#include <string>
#include <string_view>

#include "record/written_unit.h"

namespace benchsieve::formats {

struct Value {
  std::string unit;
  double number = 0;
};

struct Unit : UnitConversion {
  Value Of(double written) const { return {name, Apply(written)}; }
};

inline Unit ParseUnit(std::string_view written) { return {ConversionOf(written)}; }

inline Value Measure(double number, std::string_view unit) { return ParseUnit(unit).Of(number); }

inline bool IsTimeUnit(std::string_view written) { return IsConvertedTime(written); }

}  // namespace benchsieve::formats
