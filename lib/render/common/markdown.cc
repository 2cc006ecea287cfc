#include "render/common/markdown.h"

#include <algorithm>

#include "re2/re2.h"
#include "text/diagnostic.h"
#include "text/strings.h"

namespace benchsieve {

std::string MarkdownCode(std::string_view text) {
  if (text.empty()) return "";
  const std::string printable = Printable(text);
  std::string fence = "`";
  while (printable.find(fence) != std::string::npos) fence += '`';
  const char* const padding = fence.size() > 1 ? " " : "";
  return Concat(fence, padding, printable, padding, fence);
}

std::string MarkdownText(std::string_view text) {
  std::string escaped;
  for (const char c : Printable(text)) {
    if (std::string_view("\\`*_[]<>&~#$").find(c) != std::string_view::npos) escaped += '\\';
    escaped += c;
  }
  return escaped;
}

constexpr size_t kMostBytesInCell = 400;

std::string MarkdownName(std::string_view text) {
  return MarkdownCode(Shortened(text, kMostBytesInCell));
}

std::string MarkdownNote(std::string_view text) {
  static const RE2 kMayLink(R"([@#]|://|:[\w+-]+:)");
  return RE2::PartialMatch({text.data(), text.size()}, kMayLink)
             ? MarkdownName(text)
             : MarkdownText(Shortened(text, kMostBytesInCell));
}

void AppendSections(std::string& text, std::span<const MarkdownSection> sections, size_t reserved) {
  // Each later section keeps room for its title and first items, so that none crowds it out.
  constexpr size_t kKeptForSection = 3'000;
  size_t later = sections.size();
  for (const auto& [head, items, unlisted] : sections) {
    const size_t room =
        kMostCommentBytes - std::min(reserved + --later * kKeptForSection, kMostCommentBytes);
    text += head;
    size_t listed = 0;
    while (listed < items.size() && text.size() + items[listed].size() <= room)
      text += items[listed++];
    const size_t more = unlisted + items.size() - listed;
    if (more > 0) Append(text, "\nAnd ", std::to_string(more), " more.\n");
  }
}

std::string MarkdownRow(std::span<const std::string> cells) {
  std::string row = "|";
  for (const std::string& cell : cells) Append(row, ' ', Join(Split(cell, '|'), "\\|"), " |");
  return row + '\n';
}

}  // namespace benchsieve
