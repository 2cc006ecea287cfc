#include "text/unicode.h"

#include <algorithm>

#include "re2/re2.h"

namespace benchsieve {
namespace {

// RE2 already carries Unicode's category tables.
bool Matches(const RE2& category, char32_t code_point) {
  std::string text;
  AppendUtf8(text, code_point);
  return RE2::FullMatch(text, category);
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
  constexpr CodePoint kInvalid = {kReplacementCharacter, 1};
  constexpr char32_t kLeastOfSize[] = {0, 0, 0x80, 0x800, 0x10000};
  const auto lead = static_cast<unsigned char>(text.front());
  if (lead < 0x80) return {lead, 1};
  const size_t size = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
  if (lead < 0xC0 || lead > 0xF4 || text.size() < size) return kInvalid;
  char32_t value = lead & (0x7FU >> size);
  for (const char byte : text.substr(1, size - 1)) {
    if ((byte & 0xC0) != 0x80) return kInvalid;
    value = value << 6 | static_cast<char32_t>(byte & 0x3F);
  }
  const bool surrogate = value >= 0xD800 && value <= 0xDFFF;
  if (value < kLeastOfSize[size] || value > 0x10FFFF || surrogate) return kInvalid;
  return {value, size};
}

size_t CountCodePoints(std::string_view text) {
  if (std::ranges::all_of(text, [](char byte) { return (byte & 0x80) == 0; })) return text.size();
  size_t count = 0;
  for (; !text.empty(); ++count) text.remove_prefix(FirstCodePoint(text).size);
  return count;
}

void AppendUtf8(std::string& out, char32_t code_point) {
  constexpr char32_t kLeadMarks[] = {0, 0xC0, 0xE0, 0xF0};
  int rest = code_point < 0x80 ? 0 : code_point < 0x800 ? 1 : code_point < 0x10000 ? 2 : 3;
  out += static_cast<char>(kLeadMarks[rest] | code_point >> (6 * rest));
  while (rest-- > 0) out += static_cast<char>(0x80 | (code_point >> (6 * rest) & 0x3F));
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
  constexpr std::u32string_view kOthers = U"\x85\xA0\x1680\x2028\x2029\x202F\x205F\x3000";
  return (code_point >= 0x2000 && code_point <= 0x200A) ||
         kOthers.find(code_point) != std::u32string_view::npos;
}

bool IsLowerCase(char32_t code_point) {
  if (code_point < 0x80) return code_point >= 'a' && code_point <= 'z';
  static const RE2 kCategory(R"(\p{Ll})");
  return Matches(kCategory, code_point);
}

bool IsUpperCase(char32_t code_point) {
  if (code_point < 0x80) return code_point >= 'A' && code_point <= 'Z';
  static const RE2 kCategory(R"(\p{Lu})");
  return Matches(kCategory, code_point);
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
