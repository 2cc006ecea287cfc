#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "text/strings.h"

namespace benchsieve::formats {

// The values of a key in a text in the Go format, without repeats in a row.
inline std::string ValuesOfKey(std::string_view records, std::string_view key) {
  std::vector<std::string_view> values;
  for (std::string_view line : Split(records, '\n')) {
    if (!ConsumePrefix(line, Concat(key, ": "))) continue;
    if (values.empty() || values.back() != line) values.push_back(line);
  }
  return Join(values, " ");
}

}  // namespace benchsieve::formats
