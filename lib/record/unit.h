// What can be told from the spelling of a unit.
//
// A unit is words separated by `-`, `*` and `/`. Words after a `/` are in the denominator until the
// next `*`.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace benchsieve {

struct TidyUnit {
  std::string text;
  double factor = 1;  // A value as written, times this, is in the tidy unit.
};

// Turns `ns` into `sec` and `MB` into `B` in the numerator, so that values can take any prefix.
TidyUnit Tidy(std::string_view unit);

// What turns a value in `from` into one in `to`, if the two differ only in multiples of seconds and
// bytes, as `GiB/s` and `B/s` do.
std::optional<double> ConversionFactor(std::string_view from, std::string_view to);

// True if the numerator has `B` or `bytes`. Such values scale by powers of 1024.
bool CountsBytes(std::string_view unit);

// True for something per unit of time, such as `B/s`.
bool IsRate(std::string_view unit);

// True for a time, or a time per something else than time.
bool IsTime(std::string_view unit);

// Which way is better.
enum class Direction { kUnknown, kLower, kHigher };

// Lower for times, sizes and counts per operation; higher for rates.
Direction UsualDirection(std::string_view unit);

}  // namespace benchsieve
