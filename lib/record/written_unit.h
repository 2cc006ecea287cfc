// Says in which unit a value is recorded, given the unit or the key that a tool wrote beside it.
//
//   ConversionOf("ms/iter").Apply(1.5)  // 1500000, and the conversion's name is "ns/op"
#pragma once

#include <string>
#include <string_view>

namespace benchsieve {

// The unit that a value is recorded in, and the factors that convert a written value to it.
struct UnitConversion {
  std::string name;
  int power_of_ten = 0;
  double multiplier = 1;
  double divisor = 1;

  double Apply(double written) const;
};

// Times become `ns`, sizes `B` and rates `/s`. Other words stay, with `-` for white space.
UnitConversion ConversionOf(std::string_view written);

// True for a unit of time that ConversionOf converts.
bool IsConvertedTime(std::string_view written);

// `ms_per_step` is `ms/step`. The values of a key are not converted.
std::string UnitOfKey(std::string_view key);

}  // namespace benchsieve
