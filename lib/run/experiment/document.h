// Edits the YAML tree of an experiment, so that flags can fill the same tree as a file does.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "text/yaml/node.h"
#include "text/yaml/place.h"

namespace benchsieve::run {

// These make nodes that come from no file, and so have the line 0.
YamlNode Scalar(std::string text);
YamlNode ListOf(const std::vector<std::string>& texts);

// Returns the member with this key, and adds it if it is missing. A null `map` becomes a map.
YamlNode& MemberOf(YamlNode& map, std::string_view key);
void SetMember(YamlNode& map, std::string_view key, YamlNode value);

// Returns `place` if it is in a file. Otherwise errors should name the flag that gave the value.
YamlPlace PlaceOrFlag(const YamlPlace& place, std::string flag);

}  // namespace benchsieve::run
