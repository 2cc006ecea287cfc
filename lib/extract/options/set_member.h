// In a spec, a key without a value counts as absent.
#pragma once

#include <string_view>

#include "text/yaml/node.h"

namespace benchsieve::extract {

// Returns the member of a map, or null if it is absent or has no value.
inline const YamlNode* FindSetMember(const YamlNode& map, std::string_view key) {
  const YamlNode* const member = map.Find(key);
  return member && !member->is_null() ? member : nullptr;
}

}  // namespace benchsieve::extract
