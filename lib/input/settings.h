// Makes ReadOptions from what a user gives, as flags or through the public library.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "extract/spec.h"
#include "input/read.h"

namespace benchsieve {

// Returns the names of all formats that can be read.
std::vector<std::string_view> FormatNames();

// Allows only the format of this name.
absl::Status UseFormat(const std::string& name, ReadOptions& options);

// Reads each input as a log, with a spec or with the patterns of `-e`. `directory` is that of
// extract::RunFiles.
absl::Status UseSpec(extract::Spec spec, const std::string& directory, ReadOptions& options);

}  // namespace benchsieve
