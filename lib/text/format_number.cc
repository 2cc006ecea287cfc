#include "text/format_number.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <iterator>

namespace benchsieve {
namespace {

std::string FormatNotFinite(double value) {
  if (std::isnan(value)) return "NaN";
  return value > 0 ? "+Inf" : "-Inf";
}

constexpr double kPowersOfTen[] = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6};

// Prints digits / 10^decimals. REQUIRES: decimals <= 6.
std::string FormatScaled(bool negative, uint64_t digits, int decimals) {
  char text[32];
  char* start = std::end(text);
  for (int place = 0; place <= decimals || digits > 0; ++place, digits /= 10) {
    if (place == decimals && place > 0) *--start = '.';
    *--start = static_cast<char>('0' + digits % 10);
  }
  if (negative) *--start = '-';
  return {start, std::end(text)};
}

// REQUIRES: 0 <= value < 2^52.
int64_t Nearest(double value) {
  const auto whole = static_cast<int64_t>(value);
  return whole + (value - static_cast<double>(whole) >= 0.5 ? 1 : 0);
}

std::string FormatRoundTrip(double value, double least_plain, double least_with_exponent) {
  if (!std::isfinite(value)) return FormatNotFinite(value);
  const double size = std::abs(value);
  const bool plain = size == 0 || (size >= least_plain && size < least_with_exponent);
  // Harnesses print few decimals. No two numbers of up to 15 digits read as the same double, so if
  // one of them gives this value, it is the shortest.
  if (plain && size < 1e12) {
    int64_t digits = Nearest(size * 1e3);
    if (static_cast<double>(digits) / 1e3 == size) {
      if (digits % 1000 == 0) return FormatScaled(std::signbit(value), digits / 1000, 0);
      int decimals = 3;
      for (; digits % 10 == 0; --decimals) digits /= 10;
      return FormatScaled(std::signbit(value), digits, decimals);
    }
  }
  char text[40];
  const auto format = plain ? std::chars_format::fixed : std::chars_format::scientific;
  return {text, std::to_chars(text, std::end(text), value, format).ptr};
}

}  // namespace

std::string FormatShortest(double value) { return FormatRoundTrip(value, 1e-4, 1e6); }

std::string FormatPlain(double value) { return FormatRoundTrip(value, 1e-6, 1e21); }

std::string FormatFixed(double value, int decimals) {
  if (!std::isfinite(value)) return FormatNotFinite(value);
  if (decimals < std::ssize(kPowersOfTen)) {
    // The product's own rounding matters only next to a half.
    const double scaled = std::abs(value) * kPowersOfTen[decimals];
    const int64_t digits = scaled < 1e9 ? Nearest(scaled) : 0;
    if (std::abs(scaled - static_cast<double>(digits)) < 0.499999) {
      return FormatScaled(std::signbit(value), digits, decimals);
    }
  }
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
