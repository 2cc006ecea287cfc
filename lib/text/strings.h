// Splits, trims and joins text. Debian's Abseil has such functions too, but they do not take
// std::string_view.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace benchsieve {

// A search of a text returns this when it finds nothing.
inline constexpr size_t kNowhere = std::string_view::npos;

constexpr bool IsDigit(char c) { return c >= '0' && c <= '9'; }

// True for one or more ASCII digits and nothing else.
bool IsDigits(std::string_view text);

bool EqualsIgnoringCase(std::string_view a, std::string_view b);

// Removes `prefix` from `text` if it is there, and says whether it was.
inline bool ConsumePrefix(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

// These cut ASCII white space.
std::string_view TrimLeft(std::string_view text);
std::string_view TrimRight(std::string_view text);
std::string_view Trim(std::string_view text);

// The pieces between separators, empty ones too.
std::vector<std::string_view> Split(std::string_view text, char separator);

template <typename Texts = std::initializer_list<std::string_view>>
std::string Join(const Texts& texts, std::string_view separator) {
  std::string joined;
  std::string_view before;
  for (const auto& text : texts) {
    joined.append(before).append(text);
    before = separator;
  }
  return joined;
}

template <typename... Texts>
void Append(std::string& out, const Texts&... texts) {
  ((out += texts), ...);
}

template <typename... Texts>
std::string Concat(const Texts&... texts) {
  std::string out;
  Append(out, texts...);
  return out;
}

}  // namespace benchsieve
