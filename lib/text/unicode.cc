#include "text/unicode.h"

#include <algorithm>

#include "utf8proc.h"

namespace benchsieve {
namespace {

utf8proc_category_t CategoryOf(char32_t code_point) {
  return utf8proc_category(static_cast<utf8proc_int32_t>(code_point));
}

// The length of the run at the start of `text` that is, or is not, white space.
size_t RunLength(std::string_view text, bool space) {
  size_t length = 0;
  while (length < text.size()) {
    const CodePoint next = FirstCodePoint(text.substr(length));
    if (IsUnicodeSpace(next.value) != space) break;
    length += next.size;
  }
  return length;
}

}  // namespace

CodePoint FirstCodePoint(std::string_view text) {
  const auto* bytes = reinterpret_cast<const utf8proc_uint8_t*>(text.data());
  if (bytes[0] < 0x80) return {bytes[0], 1};
  utf8proc_int32_t value = 0;
  const utf8proc_ssize_t size = utf8proc_iterate(bytes, std::ssize(text), &value);
  if (size < 0) return {kReplacementCharacter, 1};
  return {static_cast<char32_t>(value), static_cast<size_t>(size)};
}

size_t CountCodePoints(std::string_view text) {
  if (std::ranges::all_of(text, [](char byte) { return (byte & 0x80) == 0; })) return text.size();
  size_t count = 0;
  for (; !text.empty(); ++count) text.remove_prefix(FirstCodePoint(text).size);
  return count;
}

void AppendUtf8(std::string& out, char32_t code_point) {
  if (code_point < 0x80) return out.push_back(static_cast<char>(code_point));
  utf8proc_uint8_t bytes[4];
  const utf8proc_ssize_t size =
      utf8proc_encode_char(static_cast<utf8proc_int32_t>(code_point), bytes);
  out.append(reinterpret_cast<const char*>(bytes), static_cast<size_t>(size));
}

std::string ToValidUtf8(std::string_view text) {
  std::string valid;
  valid.reserve(text.size());
  while (!text.empty()) {
    const CodePoint next = FirstCodePoint(text);
    AppendUtf8(valid, next.value);
    text.remove_prefix(next.size);
  }
  return valid;
}

bool IsUnicodeSpace(char32_t code_point) {
  if (code_point < 0x80) return code_point == ' ' || (code_point >= '\t' && code_point <= '\r');
  // Beyond ASCII, White_Space is the three categories of separators and one control character.
  constexpr char32_t kNextLine = 0x85;
  const utf8proc_category_t category = CategoryOf(code_point);
  return category == UTF8PROC_CATEGORY_ZS || category == UTF8PROC_CATEGORY_ZL ||
         category == UTF8PROC_CATEGORY_ZP || code_point == kNextLine;
}

bool IsLowerCase(char32_t code_point) {
  if (code_point < 0x80) return code_point >= 'a' && code_point <= 'z';
  return CategoryOf(code_point) == UTF8PROC_CATEGORY_LL;
}

bool IsUpperCase(char32_t code_point) {
  if (code_point < 0x80) return code_point >= 'A' && code_point <= 'Z';
  return CategoryOf(code_point) == UTF8PROC_CATEGORY_LU;
}

std::string_view SkipSpace(std::string_view text) {
  return text.substr(RunLength(text, /*space=*/true));
}

std::string_view TakeField(std::string_view& text) {
  text = SkipSpace(text);
  const std::string_view field = text.substr(0, RunLength(text, /*space=*/false));
  text.remove_prefix(field.size());
  return field;
}

}  // namespace benchsieve
