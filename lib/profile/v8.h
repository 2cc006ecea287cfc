// Reads a CPU profile of Node.js: the `Profile` of the DevTools protocol, with paths for its URLs.
#pragma once

#include <string>

#include "profile/profile.h"

namespace benchsieve::profile {

absl::StatusOr<Profile> ReadV8Profile(const std::string& path);

}  // namespace benchsieve::profile
