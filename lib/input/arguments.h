#pragma once

#include <span>
#include <string>
#include <vector>

#include "record/record.h"
#include "text/status.h"

namespace benchsieve {

// Turns command-line arguments into inputs. Each is `PATH`, `-` or `LABEL=PATH`.
//
// A PATH that is no file but a shell pattern stands for its matches, pooled under one label; it is
// an error if there are none. The same PATH given twice without a label becomes `PATH#0`, `PATH#1`.
// The outer vector has an entry for each argument.
absl::StatusOr<std::vector<std::vector<Input>>> ResolveArguments(
    std::span<const std::string> arguments);

}  // namespace benchsieve
