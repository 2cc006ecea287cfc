#include "formats/units.h"

#include <charconv>
#include <cmath>
#include <iterator>

#include "formats/name.h"
#include "text/diagnostic.h"
#include "text/parse_number.h"
#include "text/strings.h"

namespace benchsieve::formats {
namespace {

struct Scale {
  std::string_view name;
  int power_of_ten = 0;
  double multiplier = 1;
};

// In nanoseconds.
constexpr Scale kTimes[] = {
    {"ns", 0},           {"ps", -3},          {"nsec", 0},    {"nanoseconds", 0},
    {"us", 3},           {"\u00B5s", 3},      {"\u03BCs", 3}, {"usec", 3},
    {"microseconds", 3}, {"ms", 6},           {"msec", 6},    {"s", 9},
    {"sec", 9},          {"milliseconds", 6}, {"seconds", 9}, {"min", 9, 60},
};

// In bytes.
constexpr Scale kSizes[] = {
    {"B", 0},           {"bytes", 0},       {"kB", 3},          {"KB", 3},
    {"MB", 6},          {"GB", 9},          {"TB", 12},         {"KiB", 0, 0x1p10},
    {"MiB", 0, 0x1p20}, {"GiB", 0, 0x1p30}, {"TiB", 0, 0x1p40},
};

}  // namespace

Value Unit::Of(double written) const {
  return {name, TimesPowerOfTen(written, power_of_ten) * multiplier / divisor};
}

Unit ParseUnit(std::string_view written) {
  if (written == "ns") return {"ns/op"};  // By far the most common.
  const size_t slash = written.find('/');
  const std::string top = FillBlanks(written.substr(0, slash), '-');
  const std::string below =
      slash == std::string_view::npos ? "" : FillBlanks(written.substr(slash + 1), '-');

  Unit unit = {top};
  if (const Scale* time = FindByName(kTimes, top)) {
    unit = {below.empty() ? "ns/op" : "ns", time->power_of_ten, time->multiplier};
  } else if (const Scale* size = FindByName(kSizes, top)) {
    unit = {"B", size->power_of_ten, size->multiplier};
  }
  if (const Scale* time = FindByName(kTimes, below)) {
    unit.name += "/s";
    unit.power_of_ten += 9 - time->power_of_ten;
    unit.divisor = time->multiplier;
  } else if (!below.empty()) {
    Append(unit.name, '/', below == "iter" ? "op" : below);
  }
  if (unit.name.empty()) unit.name = "value";
  return unit;
}

bool IsTimeUnit(std::string_view written) { return FindByName(kTimes, written) != nullptr; }

double TimesPowerOfTen(double number, int power) {
  if (power == 0 || !std::isfinite(number)) return number;
  char digits[32];
  const std::string_view text(
      digits, std::to_chars(digits, std::end(digits), number, std::chars_format::scientific).ptr);
  const size_t exponent = text.find('e') + 1;
  const int64_t shifted = ParseInteger(text.substr(exponent)).value + power;
  const ParsedNumber<double> parsed =
      ParseFloat(Concat(text.substr(0, exponent), std::to_string(shifted)));
  return parsed.ok() ? parsed.value : std::copysign(HUGE_VAL, number);
}

}  // namespace benchsieve::formats
