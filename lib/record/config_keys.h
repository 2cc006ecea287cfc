// The configuration keys that have a meaning of their own.
#pragma once

#include <string_view>

namespace benchsieve {

constexpr std::string_view kPackageKey = "pkg";
constexpr std::string_view kCommitKey = "commit";

}  // namespace benchsieve
