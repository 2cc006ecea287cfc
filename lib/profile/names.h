// Spells the names of functions so that two builds of the same function agree.
#pragma once

#include <string>
#include <string_view>

#include "profile/profile.h"

namespace benchsieve::profile {

// Drops what a compiler numbers or hashes, such as `.isra.0`, `#2` after a lambda and Rust's
// hashes, and the folders of a Go package.
std::string StableName(std::string name);

// Gives all frames of C++ and Rust their readable names, without parameters.
absl::Status Demangle(Profile& profile, const ToolRunner& run);

// One name stands for all the code of a program or library that has no symbols.
std::string UnnamedCodeIn(std::string_view module_path);
bool IsUnnamedCode(std::string_view function);

}  // namespace benchsieve::profile
