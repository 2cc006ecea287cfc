#include "text/escape/shell.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "text/strings.h"

namespace benchsieve {
namespace {

bool IsPlain(char c) {
  return absl::ascii_isalnum(static_cast<unsigned char>(c)) ||
         std::string_view("_-+=.,/:@%").find(c) != std::string_view::npos;
}

}  // namespace

std::string ShellWord(std::string_view text) {
  if (!text.empty() && std::ranges::all_of(text, IsPlain)) return std::string(text);
  return Concat("'", Join(Split(text, '\''), R"('\'')"), "'");
}

std::string ShellWordAfter(std::string_view before, std::string_view text) {
  std::string open_quote;
  for (size_t i = 0; i < before.size(); ++i) {
    const std::string_view next = before.substr(i, 1);
    if (next == open_quote) {
      open_quote.clear();
    } else if (next == "\\" && open_quote != "'") {
      ++i;
    } else if (open_quote.empty() && (next == "'" || next == "\"")) {
      open_quote = next;
    }
  }
  return Concat(open_quote, ShellWord(text), open_quote);
}

bool UsesShellSyntax(std::string_view command) {
  command = Trim(command);
  const bool sets_variable = command.find('=') < command.find_first_of(" \t");
  return sets_variable ||
         !std::ranges::all_of(command, [](char c) { return IsPlain(c) || c == ' ' || c == '\t'; });
}

}  // namespace benchsieve
