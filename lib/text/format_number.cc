#include "text/format_number.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <iterator>

namespace benchsieve {
namespace {

std::string FormatNotFinite(double value) {
  if (std::isnan(value)) return "NaN";
  return value > 0 ? "+Inf" : "-Inf";
}

std::string FormatRoundTrip(double value, double least_plain, double least_with_exponent) {
  if (!std::isfinite(value)) return FormatNotFinite(value);
  const double size = std::abs(value);
  const bool plain = size == 0 || (size >= least_plain && size < least_with_exponent);
  char text[40];
  const auto format = plain ? std::chars_format::fixed : std::chars_format::scientific;
  return {text, std::to_chars(text, std::end(text), value, format).ptr};
}

}  // namespace

std::string FormatShortest(double value) { return FormatRoundTrip(value, 1e-4, 1e6); }

std::string FormatPlain(double value) { return FormatRoundTrip(value, 1e-6, 1e21); }

std::string FormatFixed(double value, int decimals) {
  if (!std::isfinite(value)) return FormatNotFinite(value);
  char text[336];  // The largest double has 309 digits.
  return {text, std::to_chars(text, std::end(text), value, std::chars_format::fixed, decimals).ptr};
}

std::string FormatChange(double ratio, int decimals) {
  std::string text = FormatFixed((ratio - 1) * 100, decimals);
  if (text.front() != '-' && text.front() != '+') text.insert(0, 1, '+');
  return text + '%';
}

std::string FormatInterval(double low, double high) {
  return "[" + FormatChange(low) + ", " + FormatChange(high) + "]";
}

}  // namespace benchsieve
