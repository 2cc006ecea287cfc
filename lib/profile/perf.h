// Samples any program with Linux's perf. Its event `cpu-clock` needs no hardware counters, and its
// DWARF unwinder needs no frame pointers.
#pragma once

#include <string>
#include <vector>

#include "profile/profile.h"

namespace benchsieve::profile {

// The words to put before a command, whose samples then go into the folder.
std::vector<std::string> PerfCommand(const std::string& folder);

// REQUIRES: the programs that were sampled are still there, unchanged.
absl::StatusOr<Profile> ReadPerf(const std::string& folder, const ToolRunner& run);

}  // namespace benchsieve::profile
