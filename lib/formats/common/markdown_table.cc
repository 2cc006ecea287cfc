#include "formats/common/markdown_table.h"

#include <algorithm>
#include <string>
#include <string_view>
#include <utility>

#include "absl/strings/str_replace.h"
#include "text/strings.h"

namespace benchsieve::formats {
namespace {

bool IsRowOfDashes(std::string_view line) {
  return line.find_first_not_of("|-: \t") == kNowhere && Contains(line, "-") && Contains(line, "|");
}

// Removes `mark` from both ends of `text` if it is there, and says whether it was.
bool ConsumeAround(std::string_view& text, std::string_view mark) {
  if (text.size() < 2 * mark.size() || !text.starts_with(mark) || !text.ends_with(mark)) {
    return false;
  }
  text = Trim(text.substr(mark.size(), text.size() - 2 * mark.size()));
  return true;
}

std::string PlainTextOf(std::string_view cell) {
  cell = Trim(cell);
  ConsumeAround(cell, "**");
  if (ConsumeAround(cell, "`")) return absl::StrReplaceAll(std::string(cell), {{"\\|", "|"}});
  return absl::StrReplaceAll(std::string(cell), {{"\\|", "|"},
                                                 {"&#124;", "|"},
                                                 {"&#39;", "'"},
                                                 {"&quot;", "\""},
                                                 {"&lt;", "<"},
                                                 {"&gt;", ">"},
                                                 {"&amp;", "&"}});
}

// `has_left_bar` tells a bar that opens the row from one that ends an empty first cell.
CsvRow MarkdownRowOf(const Line& line, bool has_left_bar) {
  CsvRow row = {.line = line.number};
  std::string_view text = Trim(line.text);
  if (has_left_bar) ConsumePrefix(text, "|");
  size_t start = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    if (text[at] != '|' || (at > 0 && text[at - 1] == '\\')) continue;
    row.fields.push_back(PlainTextOf(text.substr(start, at - start)));
    start = at + 1;
  }
  if (start < text.size()) row.fields.push_back(PlainTextOf(text.substr(start)));
  return row;
}

}  // namespace

std::vector<MarkdownTable> FindMarkdownTables(Lines lines) {
  const auto has_bar = [&](size_t i) { return i < lines.size() && Contains(lines[i].text, "|"); };
  const auto is_header = [&](size_t i) {
    return has_bar(i) && has_bar(i + 1) && IsRowOfDashes(lines[i + 1].text);
  };
  std::vector<MarkdownTable> tables;
  for (size_t i = 0; i < lines.size();) {
    if (!is_header(i)) {
      ++i;
      continue;
    }
    const bool has_left_bar = TrimLeft(lines[i].text).starts_with('|');
    MarkdownTable table = {.header = MarkdownRowOf(lines[i], has_left_bar)};
    for (i += 2; has_bar(i); ++i) {
      CsvRow row = MarkdownRowOf(lines[i], has_left_bar);
      // People rule off groups of rows. What stands above such a rule is a header only if it has
      // no figure.
      const bool has_figure = std::ranges::any_of(
          row.fields, [](const std::string& cell) { return !cell.empty() && IsDigit(cell[0]); });
      if (IsRowOfDashes(lines[i].text) || row.IsBlank()) continue;
      if (is_header(i) && !has_figure) break;
      table.rows.push_back(std::move(row));
    }
    tables.push_back(std::move(table));
  }
  return tables;
}

}  // namespace benchsieve::formats
