#include "text/escape/markup.h"

#include "text/diagnostic.h"
#include "text/strings.h"

namespace benchsieve {

std::string EscapeMarkup(std::string_view text) {
  constexpr std::string_view kSpecial = "&<>\"'";
  constexpr std::string_view kEntities[] = {"&amp;", "&lt;", "&gt;", "&quot;", "&#39;"};
  const std::string printable = Printable(text, /*keep_line_feeds=*/true);
  std::string escaped;
  for (std::string_view rest = printable; !rest.empty();) {
    // XML cannot hold U+FFFE or U+FFFF, even escaped.
    if (ConsumePrefix(rest, "\xEF\xBF\xBE") || ConsumePrefix(rest, "\xEF\xBF\xBF")) {
      escaped += "\uFFFD";
      continue;
    }
    if (const size_t special = kSpecial.find(rest.front()); special != kNowhere) {
      escaped += kEntities[special];
    } else {
      escaped += rest.front();
    }
    rest.remove_prefix(1);
  }
  return escaped;
}

}  // namespace benchsieve
