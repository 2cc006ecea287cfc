#include "formats/cpp/catch2_text.h"

#include <algorithm>

#include "text/strings.h"

namespace benchsieve::formats {
namespace {

// Catch2 may end a line at a blank, before an opening bracket or after punctuation.
size_t FirstBreakIn(std::string_view text) {
  const size_t after = text.find_first_of(R"(])}>.,:;*+-=&/\)");
  return std::min(
      {text.find_first_of(" [({<|", 1), after == kNowhere ? after : after + 1, text.size()});
}

size_t IndentOf(std::string_view line) { return line.size() - TrimLeft(line).size(); }

// It breaks a word only if that fills the line, and then adds a hyphen.
bool EndsInAddedHyphen(std::string_view line, size_t width) {
  line = TrimRight(line);
  return line.size() == width && line.ends_with('-') &&
         FirstBreakIn(TrimLeft(line)) == TrimLeft(line).size();
}

// The further lines of a title stand below its first, or hang below what follows its `: `.
bool Continues(std::span<const std::string_view> title, std::string_view line, size_t width) {
  const size_t indent = IndentOf(line);
  if (indent == 0) return true;
  const size_t colon = title[0].find(": ");
  const bool is_aligned =
      (colon != kNowhere && indent == colon + 2) || (indent == 2 && IndentOf(title[0]) >= 2);
  return is_aligned && title.back().size() + 1 + FirstBreakIn(TrimLeft(line)) > width;
}

}  // namespace

std::string Unwrapped(std::span<const std::string_view> lines, size_t width) {
  std::string text;
  for (size_t i = 0; i < lines.size(); ++i) {
    if (i > 0 && EndsInAddedHyphen(lines[i - 1], width)) {
      text.pop_back();
    } else if (i > 0) {
      text += ' ';
    }
    text += Trim(lines[i]);
  }
  return text;
}

std::string Catch2TitleOf(Lines heading, size_t width) {
  std::vector<std::vector<std::string_view>> titles;
  for (const Line& line : heading) {
    const std::string_view text = TrimRight(line.text);
    if (text.empty()) continue;
    if (titles.empty() || !Continues(titles.back(), text, width)) titles.emplace_back();
    titles.back().push_back(text);
  }
  std::string path;
  for (const auto& title : titles) Append(path, path.empty() ? "" : "/", Unwrapped(title, width));
  return path;
}

// The console does not show whether there was a blank where it broke a line, nor always whether a
// line starts a section.
NameBuilder Catch2NameOf(std::string_view path) {
  std::string letters(path);
  std::erase_if(letters, [](char c) { return c == ' ' || c == '/'; });
  return NameBuilder(path).IdentifyBy(letters);
}

}  // namespace benchsieve::formats
