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

// A short cut for the rows of a long JSON array, which copies nothing. It takes
// only members whose values are everyday numbers or strings with no escape.
//
// `text` starts after an object's `{`. Returns the offset of its `}`, with views into `text` in
// `members`; or nothing, and then the full parser must decide.
std::optional<size_t> ScanFlatObject(std::string_view text, std::vector<FlatMember>& members);

}  // namespace benchsieve
