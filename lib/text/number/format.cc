#include "text/number/format.h"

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

// Harnesses print few decimals. No two numbers of up to 15 digits read as the same double, so if
// one with three decimals gives this value, it is the shortest. Else this returns null.
char* PrintThousandths(double value, char* out) {
  if (std::signbit(value) || value >= 1e12) return nullptr;
  const int64_t thousandths = Nearest(value * 1e3);
  if (static_cast<double>(thousandths) / 1e3 != value) return nullptr;
  out = std::to_chars(out, out + 16, static_cast<uint64_t>(thousandths) / 1000).ptr;
  const auto fraction = static_cast<unsigned>(static_cast<uint64_t>(thousandths) % 1000);
  if (fraction == 0) return out;
  out[0] = '.';
  out[1] = static_cast<char>('0' + fraction / 100);
  out[2] = static_cast<char>('0' + fraction / 10 % 10);
  out[3] = static_cast<char>('0' + fraction % 10);
  return out + 2 + (fraction % 100 != 0 ? 1 : 0) + (fraction % 10 != 0 ? 1 : 0);
}

char* PrintRoundTrip(double value, double least_plain, double least_with_exponent, char* out) {
  if (!std::isfinite(value)) return out + FormatNotFinite(value).copy(out, kNumberBufferSize);
  const double size = std::abs(value);
  const bool plain = size == 0 || (size >= least_plain && size < least_with_exponent);
  if (char* const end = plain ? PrintThousandths(value, out) : nullptr) return end;
  const auto format = plain ? std::chars_format::fixed : std::chars_format::scientific;
  return std::to_chars(out, out + kNumberBufferSize, value, format).ptr;
}

}  // namespace

char* PrintShortest(double value, char* buffer) { return PrintRoundTrip(value, 1e-4, 1e6, buffer); }

char* PrintPlain(double value, char* buffer) { return PrintRoundTrip(value, 1e-6, 1e21, buffer); }

std::string FormatShortest(double value) {
  char text[kNumberBufferSize];
  return {text, PrintShortest(value, text)};
}

std::string FormatPlain(double value) {
  char text[kNumberBufferSize];
  return {text, PrintPlain(value, text)};
}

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
