#include "text/escape/markup.h"

#include "absl/strings/str_replace.h"
#include "text/diagnostic.h"

namespace benchsieve {

std::string EscapeMarkup(std::string_view text) {
  // XML cannot hold U+FFFE or U+FFFF, even escaped.
  return absl::StrReplaceAll(Printable(text, /*keep_line_feeds=*/true),
                             {{"&", "&amp;"},
                              {"<", "&lt;"},
                              {">", "&gt;"},
                              {"\"", "&quot;"},
                              {"'", "&#39;"},
                              {"\xEF\xBF\xBE", "\uFFFD"},
                              {"\xEF\xBF\xBF", "\uFFFD"}});
}

}  // namespace benchsieve
