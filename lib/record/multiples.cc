#include "record/multiples.h"

#include <charconv>
#include <cmath>
#include <iterator>
#include <string>

#include "text/diagnostic.h"
#include "text/number/parse.h"
#include "text/strings.h"

namespace benchsieve {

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

const Multiple* FindTimeUnit(std::string_view unit) { return FindByName(kTimeUnits, unit); }

const Multiple* FindTimeSuffix(std::string_view suffix) {
  return FindTimeUnit(suffix == "m" ? "min" : suffix);
}

const Multiple* FindSizeUnit(std::string_view unit) {
  if (unit == "bytes") unit = "B";
  return unit.ends_with('B') ? FindSizePrefix(unit.substr(0, unit.size() - 1)) : nullptr;
}

const Multiple* FindSizePrefix(std::string_view prefix) {
  const Multiple* decimal = FindByName(kDecimalPrefixes, prefix == "K" ? "k" : prefix);
  if (decimal == nullptr) return FindByName(kBinaryPrefixes, prefix);
  return decimal->power_of_ten >= 0 ? decimal : nullptr;
}

const Multiple* FindPrefix(std::string_view prefix) {
  if (const Multiple* found = FindSizePrefix(prefix)) return found;
  if (const Multiple* found = FindByName(kDecimalPrefixes, prefix)) return found;
  return FindByName(kRarePrefixes, prefix);
}

}  // namespace benchsieve
