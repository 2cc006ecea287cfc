// The one way from a harness's units to those of Go benchmarks.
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

// A unit of ours, and how to get there from the one that was written.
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
