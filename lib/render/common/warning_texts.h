// Turns a report's warnings into plain strings, for the formats that include them.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "text/diagnostic.h"

namespace benchsieve {

// For the formats that hold a report's warnings.
inline std::vector<std::string> WarningTexts(std::span<const Diagnostic> warnings) {
  std::vector<std::string> texts;
  texts.reserve(warnings.size());
  for (const Diagnostic& warning : warnings) texts.push_back(warning.ToString());
  return texts;
}

}  // namespace benchsieve
