// The one table of what units and prefixes stand for: `ms`, `KiB`, `k`. Everything that reads or
// prints a scaled number looks it up here.
//
//   FindTimeUnit("us")->Times(6.87)  // 6870 nanoseconds
//   FindPrefix("Mi")->factor()       // 1048576
#pragma once

#include <string_view>

namespace benchsieve {

// Moves the decimal point, so that 6.87 us is 6870 ns. Multiplying would give 6870.000000000001.
double TimesPowerOfTen(double number, int power);

// The power of ten is kept apart from the multiplier, so that it can be applied without rounding.
struct Multiple {
  std::string_view name;
  int power_of_ten = 0;
  double multiplier = 1;
  // If set, a harness's value in this unit is not converted. Stored results have it unconverted.
  bool kept_as_written = false;

  double Times(double number) const { return TimesPowerOfTen(number, power_of_ten) * multiplier; }
  double factor() const { return Times(1); }
};

// clang-format off
// Units of time, in nanoseconds.
inline constexpr Multiple kTimeUnits[] = {
    {"ns", 0}, {"nsec", 0}, {"nanoseconds", 0}, {"ps", -3},
    {"us", 3}, {"\u00B5s", 3}, {"\u03BCs", 3}, {"usec", 3}, {"microseconds", 3},
    {"ms", 6}, {"msec", 6}, {"milliseconds", 6},
    {"s", 9}, {"sec", 9}, {"seconds", 9}, {"second", 9, 1, true}, {"secs", 9, 1, true},
    {"min", 9, 60}, {"minute", 9, 60, true}, {"h", 9, 3600, true}, {"hour", 9, 3600, true},
};

// The prefixes that benchsieve prints, from the largest to the smallest.
inline constexpr Multiple kDecimalPrefixes[] = {
    {"T", 12}, {"G", 9}, {"M", 6}, {"k", 3}, {""}, {"m", -3}, {"\u00B5", -6}, {"n", -9},
};
inline constexpr Multiple kBinaryPrefixes[] = {
    {"Ti", 0, 0x1p40}, {"Gi", 0, 0x1p30}, {"Mi", 0, 0x1p20}, {"Ki", 0, 0x1p10}, {""},
};

// The prefixes that it only reads.
inline constexpr Multiple kRarePrefixes[] = {
    {"Y", 24}, {"Z", 21}, {"E", 18}, {"P", 15},
    {"u", -6}, {"p", -12}, {"f", -15}, {"a", -18}, {"z", -21}, {"y", -24},
    {"Yi", 0, 0x1p80}, {"Zi", 0, 0x1p70}, {"Ei", 0, 0x1p60}, {"Pi", 0, 0x1p50},
};
// clang-format on

// Each of these returns null if it does not know the text.
const Multiple* FindTimeUnit(std::string_view unit);
// Finds a time unit right after a number, where `m` is a minute too.
const Multiple* FindTimeSuffix(std::string_view suffix);
// Finds the prefix of `B`, `bytes`, `kB`, `KiB` and so on, up to `TiB`.
const Multiple* FindSizeUnit(std::string_view unit);
// Finds the prefixes that sizes have: none, `k` or `K` to `T`, and `Ki` to `Ti`.
const Multiple* FindSizePrefix(std::string_view prefix);
// Finds any prefix.
const Multiple* FindPrefix(std::string_view prefix);

}  // namespace benchsieve
