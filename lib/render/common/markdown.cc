#include "render/common/markdown.h"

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

std::string MarkdownRow(std::span<const std::string> cells) {
  std::string row = "|";
  for (const std::string& cell : cells) Append(row, ' ', Join(Split(cell, '|'), "\\|"), " |");
  return row + '\n';
}

}  // namespace benchsieve
