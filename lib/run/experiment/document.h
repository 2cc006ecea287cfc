// Edits the YAML tree of an experiment, so that flags can fill the same tree as a file does.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "text/yaml/node.h"

namespace benchsieve::run {

// These make nodes that come from no file, and so have the line 0.
YamlNode Scalar(std::string text);
YamlNode ListOf(const std::vector<std::string>& texts);

// Returns the member with this key, and adds it if it is missing. A null `map` becomes a map.
YamlNode& MemberOf(YamlNode& map, std::string_view key);
void SetMember(YamlNode& map, std::string_view key, YamlNode value);

}  // namespace benchsieve::run
