// Builds the help for authors of specs, from the same tables that check a spec.
#pragma once

#include <string>
#include <string_view>

#include "text/status.h"

namespace benchsieve::extract {

// Lists the parsers, the functions of expressions and the ready specs.
std::string ListEverything();

// Says what a parser does, with an example and all its options.
absl::StatusOr<std::string> DescribeParser(std::string_view name);

// Returns the YAML of a ready spec.
absl::StatusOr<std::string> ReadySpecText(std::string_view name);

}  // namespace benchsieve::extract
