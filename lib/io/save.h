// Writes whole files, such as reports. Errors name the path.
#pragma once

#include <string>
#include <string_view>

#include "text/status.h"

namespace benchsieve {

// Makes or replaces a file in one step, so that a failure never leaves one that is cut short.
// Anything but a regular file, such as /dev/stdout, is written in place.
absl::Status SaveFile(const std::string& path, std::string_view bytes);

// Makes a folder, or deletes all that is in it.
absl::Status MakeEmptyFolder(const std::string& path);

// Adds to the end of a file, which is made if need be.
absl::Status AppendToFile(const std::string& path, std::string_view bytes);

}  // namespace benchsieve
