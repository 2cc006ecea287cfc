#include "text/number/parse.h"

#include <charconv>
#include <cmath>
#include <cstdlib>
#include <limits>
#include <string>

#include "absl/numeric/int128.h"
#include "absl/strings/ascii.h"
#include "fast_float/fast_float.h"
#include "text/strings.h"

namespace benchsieve {
namespace {

// Removes a sign, and says whether it was a minus.
bool TakeSign(std::string_view& text) {
  return !ConsumePrefix(text, "+") && ConsumePrefix(text, "-");
}

std::string_view TakeDigits(std::string_view& text) {
  const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
  text.remove_prefix(digits.size());
  return digits;
}

bool HasHexPrefix(std::string_view text) { return EqualsIgnoringCase(text.substr(0, 2), "0x"); }

// An underscore must stand between two digits, or between `0x` and a digit.
std::optional<std::string> WithoutUnderscores(std::string_view text) {
  const bool hex = HasHexPrefix(text);
  const auto is_digit = [&](size_t i) {
    if (i >= text.size()) return false;
    return hex ? absl::ascii_isxdigit(static_cast<unsigned char>(text[i])) : IsDigit(text[i]);
  };
  std::string rest;
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] != '_') {
      rest += text[i];
    } else if (!is_digit(i + 1) || !(is_digit(i - 1) || (hex && i == 2))) {
      return std::nullopt;
    }
  }
  return rest;
}

std::optional<double> ParseUnsigned(std::string_view text) {
  if (text.empty() || !(IsDigit(text[0]) || text[0] == '.')) return std::nullopt;
  if (HasHexPrefix(text)) {
    if (text.find_first_of("pP") == std::string_view::npos) return std::nullopt;
    const std::string terminated(text);
    char* end = nullptr;
    const double value = std::strtod(terminated.c_str(), &end);
    return end == terminated.c_str() + text.size() ? std::optional(value) : std::nullopt;
  }
  // Versions of fast_float differ in whether overflow is an error, but all store infinity.
  double value = 0;
  const char* const end = text.data() + text.size();
  return fast_float::from_chars(text.data(), end, value).ptr == end ? std::optional(value)
                                                                    : std::nullopt;
}

std::optional<uint64_t> NanosecondsIn(std::string_view unit) {
  constexpr std::pair<std::string_view, uint64_t> kUnits[] = {
      {"ns", 1},         {"us", 1'000},        {"\u00B5s", 1'000},    {"\u03BCs", 1'000},
      {"ms", 1'000'000}, {"s", 1'000'000'000}, {"m", 60'000'000'000}, {"h", 3'600'000'000'000}};
  for (const auto& [name, nanoseconds] : kUnits) {
    if (name == unit) return nanoseconds;
  }
  return std::nullopt;
}

// Removes one number and its unit from `text`. Parts of a nanosecond are dropped.
std::optional<absl::uint128> TakeDurationTerm(std::string_view& text) {
  const std::string_view whole = TakeDigits(text);
  const std::string_view fraction = ConsumePrefix(text, ".") ? TakeDigits(text) : "";
  const std::string_view unit = text.substr(0, text.find_first_of(".0123456789"));
  text.remove_prefix(unit.size());
  const std::optional<uint64_t> scale = NanosecondsIn(unit);
  if (!scale || (whole.empty() && fraction.empty())) return std::nullopt;

  uint64_t count = 0;
  if (std::from_chars(whole.data(), whole.data() + whole.size(), count).ec ==
      std::errc::result_out_of_range) {
    return std::nullopt;
  }
  uint64_t part = 0;
  for (auto digit = fraction.rbegin(); digit != fraction.rend(); ++digit) {
    part = (part + static_cast<uint64_t>(*digit - '0') * *scale) / 10;
  }
  return absl::uint128(count) * *scale + part;
}

}  // namespace

ParsedNumber<int64_t> ParseInteger(std::string_view text) {
  std::string_view digits = text;
  const std::string_view number = TakeSign(digits) ? text : digits;
  if (digits.empty() || !IsDigit(digits[0])) return {.fault = NumberFault::kSyntax};
  int64_t value = 0;
  const char* const end = number.data() + number.size();
  const auto [stop, error] = std::from_chars(number.data(), end, value);
  if (stop != end) return {.fault = NumberFault::kSyntax};
  if (error != std::errc()) return {.fault = NumberFault::kRange};
  return {value};
}

ParsedNumber<double> ParseFloat(std::string_view text) {
  if (EqualsIgnoringCase(text, "nan")) return {std::numeric_limits<double>::quiet_NaN()};
  const double sign = TakeSign(text) ? -1 : 1;
  if (EqualsIgnoringCase(text, "inf") || EqualsIgnoringCase(text, "infinity")) {
    return {sign * std::numeric_limits<double>::infinity()};
  }
  std::optional<double> value = ParseUnsigned(text);
  if (!value && text.find('_') != std::string_view::npos) {
    if (const auto digits = WithoutUnderscores(text)) value = ParseUnsigned(*digits);
  }
  if (!value) return {.fault = NumberFault::kSyntax};
  if (std::isinf(*value)) return {.fault = NumberFault::kRange};
  return {sign * *value};
}

std::optional<std::chrono::nanoseconds> ParseDuration(std::string_view text) {
  const bool negative = TakeSign(text);
  if (text == "0") return std::chrono::nanoseconds(0);
  const uint64_t most = (uint64_t{1} << 63) - (negative ? 0 : 1);
  absl::uint128 total = 0;
  do {
    const std::optional<absl::uint128> term = TakeDurationTerm(text);
    if (!term) return std::nullopt;
    total += *term;
    if (total > most) return std::nullopt;
  } while (!text.empty());
  const uint64_t magnitude = absl::Uint128Low64(total);
  return std::chrono::nanoseconds(static_cast<int64_t>(negative ? -magnitude : magnitude));
}

}  // namespace benchsieve
