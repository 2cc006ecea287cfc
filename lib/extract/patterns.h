// Makes the spec that `-e` and `--name` stand for.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "extract/spec/parsed_spec.h"

namespace benchsieve::extract {

// The spec gives a benchmark line for each line of the log in which a pattern is found. A pattern
// whose named groups all go into the name is a heading: its groups hold for the lines below it.
absl::StatusOr<Spec> SpecOfPatterns(std::span<const std::string> patterns,
                                    const std::optional<std::string>& name);

}  // namespace benchsieve::extract
