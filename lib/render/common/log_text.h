// Escapes users' text so that a CI runner cannot take it for a command.
#pragma once

#include <string>
#include <string_view>

#include "text/diagnostic.h"

namespace benchsieve {

// Users' text for a line of a CI log. GitHub's runner obeys `##[command]` anywhere in a line, and
// `::command::` at its start, so the caller must start the line with something else.
inline std::string SafeForCiLog(std::string_view text) {
  std::string harmless = Printable(text);
  for (size_t at = 0; (at = harmless.find("##[", at)) != std::string::npos;) {
    harmless.insert(at += 2, "\\");
  }
  return harmless;
}

}  // namespace benchsieve
