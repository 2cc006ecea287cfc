// Writes a YAML tree back as text.
#pragma once

#include <string>

#include "text/yaml/node.h"

namespace benchsieve {

// Returns a document that ParseYaml reads back as the same tree, except for line numbers.
std::string WriteYaml(const YamlNode& root);

}  // namespace benchsieve
