#include "expr/quantity.h"

#include <string>

#include "expr/value.h"
#include "re2/re2.h"
#include "record/multiples.h"
#include "text/number/parse.h"
#include "text/strings.h"

namespace benchsieve::expr {
namespace {

// Returns what the suffix stands for, in seconds or plain units.
std::optional<Multiple> FindSuffix(std::string_view name) {
  for (const std::string_view rate : {"/s", "/sec"}) {
    if (name.ends_with(rate)) name = TrimSpace(name.substr(0, name.size() - rate.size()));
  }
  if (const Multiple* time = FindTimeSuffix(name)) {
    return Multiple{name, time->power_of_ten - 9, time->multiplier};
  }
  if (name.ends_with('B')) name.remove_suffix(1);
  const Multiple* prefix = FindSizePrefix(name);
  return prefix != nullptr ? std::optional(*prefix) : std::nullopt;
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
  const std::optional<Multiple> suffix = FindSuffix(TrimSpace(rest));
  if (!suffix) return std::nullopt;
  std::erase(digits, ',');
  // Moving the point rounds once, so that 3.84ms prints as 0.00384.
  const int64_t power =
      ParseInteger(exponent.empty() ? "0" : exponent).value + suffix->power_of_ten;
  const ParsedNumber<double> number = ParseFloat(Concat(digits, 'e', std::to_string(power)));
  return number.ok() ? std::optional(number.value * suffix->multiplier) : std::nullopt;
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
