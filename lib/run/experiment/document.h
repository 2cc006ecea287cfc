// An experiment as a YAML tree, which a file and flags both fill.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "text/yaml/node.h"

namespace benchsieve::run {

// A node that comes from no file has the line 0.
YamlNode Scalar(std::string text);
YamlNode ListOf(const std::vector<std::string>& texts);

// The member with this key, which is added if need be. `map` becomes a map if it is null.
YamlNode& MemberOf(YamlNode& map, std::string_view key);
void SetMember(YamlNode& map, std::string_view key, YamlNode value);

}  // namespace benchsieve::run
