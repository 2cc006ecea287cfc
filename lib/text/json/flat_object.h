// Scans the rows of a long JSON array, such as Google Benchmark's, without copying them. RapidJSON
// needs over twice the instructions for such rows, as the benchmark StreamJsonRows shows.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "text/json/value.h"

namespace benchsieve {

struct FlatMember {
  std::string_view key;
  std::string_view text;  // Without quotes.
  JsonValue::Kind kind;
};

// Takes only objects whose values are all everyday numbers or strings with no escape.
//
// `text` starts after an object's `{`. Returns the offset of its `}`, with views into `text` in
// `members`; or returns nothing, and then RapidJSON must read the object.
std::optional<size_t> ScanFlatObject(std::string_view text, std::vector<FlatMember>& members);

}  // namespace benchsieve
