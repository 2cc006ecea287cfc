#include "text/escape/terminal.h"

#include <algorithm>

#include "text/diagnostic.h"
#include "text/strings.h"

namespace benchsieve {
namespace {

// Indexed by Color.
constexpr std::string_view kSequences[] = {"\x1b[0m", "\x1b[31m", "\x1b[32m", "\x1b[33m",
                                           "\x1b[1m"};

}  // namespace

void AppendPainted(std::string& out, std::string_view text, Color color) {
  if (color == Color::kPlain) {
    out += text;
  } else {
    Append(out, kSequences[static_cast<size_t>(color)], text, kSequences[0]);
  }
}

std::string SafeForTerminal(std::string_view text) {
  std::string safe;
  while (!text.empty()) {
    const auto ours = std::ranges::find_if(
        kSequences, [&](std::string_view sequence) { return text.starts_with(sequence); });
    const bool is_ours = ours != std::end(kSequences);
    const std::string_view piece = text.substr(0, is_ours ? ours->size() : text.find('\x1b', 1));
    safe += is_ours ? std::string(piece) : Printable(piece, /*keep_line_feeds=*/true);
    text.remove_prefix(piece.size());
  }
  return safe;
}

}  // namespace benchsieve
