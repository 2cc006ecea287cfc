#include "formats/units.h"

#include <charconv>
#include <cmath>
#include <iterator>

#include "formats/name.h"
#include "record/multiples.h"
#include "text/diagnostic.h"
#include "text/number/parse.h"
#include "text/strings.h"

namespace benchsieve::formats {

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
  if (const Multiple* time = FindByName(kTimeMultiples, top)) {
    unit = {below.empty() ? "ns/op" : "ns", time->power_of_ten, time->multiplier};
  } else if (const Multiple* size = FindByName(kSizeMultiples, top)) {
    unit = {"B", size->power_of_ten, size->multiplier};
  }
  if (const Multiple* time = FindByName(kTimeMultiples, below)) {
    unit.name += "/s";
    unit.power_of_ten += 9 - time->power_of_ten;
    unit.divisor = time->multiplier;
  } else if (!below.empty()) {
    Append(unit.name, '/', below == "iter" ? "op" : below);
  }
  if (unit.name.empty()) unit.name = "value";
  return unit;
}

bool IsTimeUnit(std::string_view written) { return FindByName(kTimeMultiples, written) != nullptr; }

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
