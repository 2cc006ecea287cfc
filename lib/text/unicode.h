// Decodes UTF-8 and classifies its characters, through utf8proc. As in Go, each byte that is part
// of no valid sequence counts as one code point, U+FFFD.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace benchsieve {

constexpr char32_t kReplacementCharacter = 0xFFFD;

struct CodePoint {
  char32_t value = 0;
  size_t size = 0;  // In bytes.

  bool valid() const { return value != kReplacementCharacter || size > 1; }
};

// REQUIRES: `text` is not empty.
CodePoint FirstCodePoint(std::string_view text);

size_t CountCodePoints(std::string_view text);
void AppendUtf8(std::string& out, char32_t code_point);

// `text` with U+FFFD for each invalid byte.
std::string ToValidUtf8(std::string_view text);

bool IsUnicodeSpace(char32_t code_point);  // The White_Space property.
bool IsLowerCase(char32_t code_point);     // Category Ll.
bool IsUpperCase(char32_t code_point);     // Category Lu.

// Removes leading Unicode white space.
std::string_view SkipSpace(std::string_view text);

// Removes the next run of anything but Unicode white space from `text`, along with the white space
// before it, and returns the run. Empty after the last.
std::string_view TakeField(std::string_view& text);

}  // namespace benchsieve
