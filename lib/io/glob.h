// Finds the files that a path or a shell pattern names.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace benchsieve {

// True if `text` holds `*`, `?` or `[`.
bool IsGlob(std::string_view text);

// The paths that match a shell pattern, sorted bytewise.
std::vector<std::string> ExpandGlob(const std::string& pattern);

bool PathExists(const std::string& path);

}  // namespace benchsieve
