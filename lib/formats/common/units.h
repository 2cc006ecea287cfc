// Converts the units that harnesses write to those of Go benchmarks.
//
//   Measure(1.5, "ms/iter")  // {"ns/op", 1500000}
#pragma once

#include <string>
#include <string_view>

namespace benchsieve::formats {

struct Value {
  std::string unit;
  double number = 0;
};

// The unit that a value is recorded in, and the factors that convert a written value to it.
struct Unit {
  std::string name;
  int power_of_ten = 0;
  double multiplier = 1;
  double divisor = 1;

  Value Of(double written) const;
};

// Times become `ns`, sizes `B` and rates `/s`. Other words stay, with `-` for white space.
Unit ParseUnit(std::string_view written);

inline Value Measure(double number, std::string_view unit) { return ParseUnit(unit).Of(number); }

bool IsTimeUnit(std::string_view written);

}  // namespace benchsieve::formats
