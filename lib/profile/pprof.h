// Reads the profiles of Go, which are gzipped protocol buffers as in pprof's profile.proto.
#pragma once

#include <string>
#include <string_view>

#include "profile/profile.h"

namespace benchsieve::profile {

// `value` names what the weights are: `samples`, `alloc_objects` or `alloc_space`.
absl::StatusOr<Profile> ReadPprof(const std::string& path, std::string_view value);

}  // namespace benchsieve::profile
