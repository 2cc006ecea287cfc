// The multiples of seconds and bytes, as units spell them.
#pragma once

#include <string_view>

namespace benchsieve {

// The power of ten is kept apart, so that decimal digits can be shifted without rounding.
struct Multiple {
  std::string_view name;
  int power_of_ten = 0;
  double multiplier = 1;
};

// In nanoseconds.
constexpr Multiple kTimeMultiples[] = {
    {"ns", 0},           {"ps", -3},          {"nsec", 0},    {"nanoseconds", 0},
    {"us", 3},           {"\u00B5s", 3},      {"\u03BCs", 3}, {"usec", 3},
    {"microseconds", 3}, {"ms", 6},           {"msec", 6},    {"s", 9},
    {"sec", 9},          {"milliseconds", 6}, {"seconds", 9}, {"min", 9, 60},
};

// In bytes.
constexpr Multiple kSizeMultiples[] = {
    {"B", 0},           {"bytes", 0},       {"kB", 3},          {"KB", 3},
    {"MB", 6},          {"GB", 9},          {"TB", 12},         {"KiB", 0, 0x1p10},
    {"MiB", 0, 0x1p20}, {"GiB", 0, 0x1p30}, {"TiB", 0, 0x1p40},
};

}  // namespace benchsieve
