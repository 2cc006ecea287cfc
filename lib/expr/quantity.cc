#include "expr/quantity.h"

#include <string>

#include "expr/value.h"
#include "re2/re2.h"
#include "text/diagnostic.h"
#include "text/number/parse.h"
#include "text/strings.h"

namespace benchsieve::expr {
namespace {

struct Suffix {
  std::string_view name;
  int power_of_ten = 0;
  double factor = 1;
};

// clang-format off
constexpr Suffix kTimes[] = {
    {"ns", -9}, {"nsec", -9}, {"us", -6}, {"usec", -6}, {"\u00B5s", -6}, {"\u03BCs", -6},
    {"ms", -3}, {"msec", -3}, {"s"}, {"sec"}, {"m", 0, 60}, {"min", 0, 60}, {"h", 0, 3600},
};
// Each may be followed by `B`.
constexpr Suffix kSizes[] = {
    {""}, {"k", 3}, {"K", 3}, {"M", 6}, {"G", 9}, {"T", 12},
    {"Ki", 0, 0x1p10}, {"Mi", 0, 0x1p20}, {"Gi", 0, 0x1p30}, {"Ti", 0, 0x1p40},
};
// clang-format on

const Suffix* FindSuffix(std::string_view name) {
  for (const std::string_view rate : {"/s", "/sec"}) {
    if (name.ends_with(rate)) name = TrimSpace(name.substr(0, name.size() - rate.size()));
  }
  if (const Suffix* time = FindByName(kTimes, name)) return time;
  if (name.ends_with('B')) name.remove_suffix(1);
  return FindByName(kSizes, name);
}

std::optional<double> ParseClock(const std::string& text) {
  static const RE2 clock(R"((?:(\d+):)?(\d+):(\d\d?(?:\.\d*)?))");
  std::string hours, minutes, seconds;
  if (!RE2::FullMatch(text, clock, &hours, &minutes, &seconds)) return std::nullopt;
  return ParseFloat("0" + hours).value * 3600 + ParseFloat(minutes).value * 60 +
         ParseFloat(seconds).value;
}

std::optional<double> ParseScaled(const std::string& text) {
  static const RE2 scaled(
      R"(([-+]?(?:(?:[1-9]\d{0,2}(?:,\d{3})+|\d+)(?:\.\d*)?|\.\d+))(?:[eE]([-+]?\d{1,4}))?(\D*))");
  std::string digits, exponent, rest;
  if (!RE2::FullMatch(text, scaled, &digits, &exponent, &rest)) return std::nullopt;
  const Suffix* const suffix = FindSuffix(TrimSpace(rest));
  if (suffix == nullptr) return std::nullopt;
  std::erase(digits, ',');
  // Moving the point rounds once, so that 3.84ms prints as 0.00384.
  const int64_t power =
      ParseInteger(exponent.empty() ? "0" : exponent).value + suffix->power_of_ten;
  const ParsedNumber<double> number = ParseFloat(Concat(digits, 'e', std::to_string(power)));
  return number.ok() ? std::optional(number.value * suffix->factor) : std::nullopt;
}

}  // namespace

std::optional<double> ParseQuantity(std::string_view text) {
  const std::string trimmed(TrimSpace(text));
  if (const std::optional<double> scaled = ParseScaled(trimmed)) return scaled;
  if (const std::optional<double> clock = ParseClock(trimmed)) return clock;
  const auto duration = ParseDuration(trimmed);
  return duration ? std::optional(static_cast<double>(duration->count()) / 1e9) : std::nullopt;
}

}  // namespace benchsieve::expr
