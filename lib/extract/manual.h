// Help for whoever writes a spec, made from the tables that check one.
#pragma once

#include <string>
#include <string_view>

#include "text/status.h"

namespace benchsieve::extract {

// The parsers, the functions of expressions and the ready specs.
std::string ListEverything();

// What a parser does, an example, and all options that it takes.
absl::StatusOr<std::string> DescribeParser(std::string_view name);

// The YAML of a ready spec.
absl::StatusOr<std::string> ReadySpecText(std::string_view name);

}  // namespace benchsieve::extract
