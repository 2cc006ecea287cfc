// How a spec's YAML is read.
#pragma once

#include <string_view>

#include "text/yaml/node.h"

namespace benchsieve::extract {

// The member of a map, or null if it is not there or is left unset.
inline const YamlNode* FindSet(const YamlNode& map, std::string_view key) {
  const YamlNode* const member = map.Find(key);
  return member && !member->is_null() ? member : nullptr;
}

}  // namespace benchsieve::extract
