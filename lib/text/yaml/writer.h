#pragma once

#include <string>

#include "text/yaml/node.h"

namespace benchsieve {

// A document that ParseYaml reads back as the same tree, but for line numbers.
std::string WriteYaml(const YamlNode& root);

}  // namespace benchsieve
