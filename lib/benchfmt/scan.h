// Scanners for the text of a Block, eight bytes at a time. They need no bounds, because every line
// ends in a line feed and padding follows the last.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "text/number/parse.h"
#include "text/strings.h"

namespace benchsieve::scan {

constexpr uint64_t kEachByte = 0x0101010101010101;
constexpr uint64_t kHighBits = kEachByte * 0x80;

// Up to 15 digits and their power of ten are exact doubles, so one division rounds correctly.
inline constexpr double kPowersOfTen[] = {1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6, 1e7,
                                          1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14};

// Eight bytes, the first in the lowest bits.
inline uint64_t LoadWord(const char* p) {
  uint64_t word;
  std::memcpy(&word, p, sizeof word);
  return std::endian::native == std::endian::little ? word : __builtin_bswap64(word);
}

// The high bit of each byte that is greater than `most`. REQUIRES: most < 0x80.
constexpr uint64_t BytesAbove(uint64_t word, uint8_t most) {
  return (((word & ~kHighBits) + kEachByte * (0x7F - most)) | word) & kHighBits;
}

// The number whose eight digits are the bytes, each from 0 to 9.
constexpr uint64_t JoinDigits(uint64_t digits) {
  digits = (digits * (1 + (10 << 8)) >> 8) & 0x00FF00FF00FF00FF;
  digits = (digits * (1 + (100 << 16)) >> 16) & 0x0000FFFF0000FFFF;
  return digits * (1 + (uint64_t{10000} << 32)) >> 32;
}

constexpr bool IsBlank(char c) { return c == ' ' || c == '\t'; }

inline const char* SkipBlanks(const char* p) {
  for (;; p += 8) {
    const uint64_t word = LoadWord(p);
    const uint64_t marks =
        BytesAbove(word ^ kEachByte * ' ', 0) & BytesAbove(word ^ kEachByte * '\t', 0);
    if (marks != 0) return p + std::countr_zero(marks) / 8;
  }
}

// The first byte that is not printable ASCII, or is a space.
inline const char* SkipPrintable(const char* p) {
  for (;; p += 8) {
    const uint64_t word = LoadWord(p);
    // A carry or borrow can only falsify the bytes after the first that is marked.
    const uint64_t marks = ((word - kEachByte * 0x21) | (word + kEachByte) | word) & kHighBits;
    if (marks != 0) return p + std::countr_zero(marks) / 8;
  }
}

// Appends digits to `number`, which may overflow, and returns their end.
inline const char* MoreDigits(const char* p, uint64_t& number) {
  for (; IsDigit(*p); ++p) number = number * 10 + static_cast<uint64_t>(*p - '0');
  return p;
}

// The same from nothing.
inline const char* Digits(const char* p, uint64_t& number) {
  const uint64_t digits = LoadWord(p) ^ kEachByte * '0';
  const int count = std::countr_zero(BytesAbove(digits, 9)) / 8;
  number = count == 0 ? 0 : JoinDigits(digits << (64 - 8 * count));
  return MoreDigits(p + count, number);
}

// Reads a value that a blank follows. Returns its end, or null.
inline const char* Value(const char* start, double& value) {
  uint64_t digits = 0;
  const char* const point = Digits(start, digits);
  const char* end = *point == '.' ? MoreDigits(point + 1, digits) : point;
  if (point != start && end - start <= std::ssize(kPowersOfTen) && IsBlank(*end)) {
    value = static_cast<double>(static_cast<int64_t>(digits));
    if (end != point) value /= kPowersOfTen[end - point - 1];
    return end;
  }
  end = SkipPrintable(end);
  const ParsedNumber<double> number = ParseFloat({start, end});
  value = number.value;
  return number.ok() && IsBlank(*end) ? end : nullptr;
}

// Reads a word that holds spaces and then a decimal, such as `   99.97`. For anything else it
// returns false, and leaves `value` as it is.
inline bool RightAlignedValue(uint64_t word, double& value) {
  const int space_bits = std::countr_zero(word ^ kEachByte * ' ') & ~7;
  if (space_bits == 64) return false;
  uint64_t digits = (word ^ kEachByte * '0') >> space_bits << space_bits;
  const uint64_t others = BytesAbove(digits, 9);
  if (others == 0) {
    value = static_cast<double>(static_cast<int64_t>(JoinDigits(digits)));
    return true;
  }
  const int point_bits = std::countr_zero(others) - 7;
  if ((others & (others - 1)) != 0 || (word >> point_bits & 0xFF) != '.' ||
      point_bits == space_bits) {
    return false;
  }
  const uint64_t before_point = (uint64_t{1} << point_bits) - 1;
  digits = (digits & before_point) << 8 | (digits & ~before_point << 8);
  value = static_cast<double>(static_cast<int64_t>(JoinDigits(digits))) /
          kPowersOfTen[7 - point_bits / 8];
  return true;
}

// True if two fields of a block are equal. Unlike memcmp it is inlined, and fields are short.
[[gnu::always_inline]] inline bool SameField(std::string_view a, std::string_view b) {
  if (a.size() != b.size()) return false;
  size_t i = 0;
  for (; i + 8 < a.size(); i += 8) {
    if (LoadWord(a.data() + i) != LoadWord(b.data() + i)) return false;
  }
  const uint64_t difference = LoadWord(a.data() + i) ^ LoadWord(b.data() + i);
  return static_cast<size_t>(std::countr_zero(difference)) / 8 >= a.size() - i;
}

}  // namespace benchsieve::scan
