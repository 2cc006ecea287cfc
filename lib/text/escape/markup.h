// Escapes users' text so that it is not read as HTML or XML.
#pragma once

#include <string>
#include <string_view>

namespace benchsieve {

// `text` as the content of an element or of a quoted attribute. Control characters but the line
// feed, and invalid UTF-8, are spelled out as in messages (see Printable).
std::string EscapeMarkup(std::string_view text);

}  // namespace benchsieve
