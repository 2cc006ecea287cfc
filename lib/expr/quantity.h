// Parses numbers with suffixes and separators, for the function `quantity`.
#pragma once

#include <optional>
#include <string_view>

namespace benchsieve::expr {

// A number as tools print it for people, in seconds or plain units: `3.84ms`, `1:02.5`, `0m1.2s`,
// `12.5k`, `21.6MiB/s`, `1,234,567`. A comma must have three digits after it: `1,5` is refused.
std::optional<double> ParseQuantity(std::string_view text);

}  // namespace benchsieve::expr
