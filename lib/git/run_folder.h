// Gives a run a private folder outside the user's checkout, and clears those of killed runs.
#pragma once

#include <functional>
#include <string>

#include "io/descriptor.h"

namespace benchsieve::git {

// The folder is ours for as long as `lock` is open. Its owner removes it.
struct RunFolder {
  std::string path;  // Absolute, and without symbolic links.
  Descriptor lock;
};

// Makes an empty folder in the user's cache folder. If that is read-only or lies in `checkout`, as
// CI jobs often arrange, the temporary folder serves. Runs that follow one another get the same
// path, so that compilers find their cached work. `clear` must remove a folder that a killed run
// left.
absl::StatusOr<RunFolder> ClaimRunFolder(const std::string& checkout,
                                         const std::function<void(const std::string&)>& clear);

}  // namespace benchsieve::git
