// Reads a whole input into memory, and refuses one that is larger than a limit.
#pragma once

#include <string>
#include <string_view>

#include "io/source.h"

namespace benchsieve {

struct SizeLimit {
  size_t bytes;
  std::string_view applies_to;  // Ends the message.
};

constexpr SizeLimit kResultsLimit = {size_t{1} << 30,
                                     "all formats but Go's; split it into several files"};

// A log given in place of a spec is refused before the YAML parser spends minutes on it.
constexpr SizeLimit kYamlLimit = {size_t{8} << 20, "a spec, a policy or an experiment"};

// Reads all of `source` from its start. The code is kResourceExhausted only for an input past the
// limit.
absl::StatusOr<std::string> ReadWhole(Source& source, std::string_view path, SizeLimit limit);

absl::StatusOr<std::string> ReadWholeFile(const std::string& path, SizeLimit limit);

}  // namespace benchsieve
