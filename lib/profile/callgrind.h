// Counts the instructions of any program with Valgrind's callgrind, for machines without perf.
#pragma once

#include <string>
#include <vector>

#include "profile/profile.h"

namespace benchsieve::profile {

// The words to put before a command. Each of its processes writes a file into the folder.
std::vector<std::string> CallgrindCommand(const std::string& folder);

absl::StatusOr<Profile> ReadCallgrind(const std::string& folder, const ToolRunner& run);

}  // namespace benchsieve::profile
