// The configuration key for a timed command that never ended with 0.
#pragma once

#include <string_view>

namespace benchsieve {

// Its value is the code. A gate fails if only the new side has that value.
constexpr std::string_view kExitCodeKey = "exit-code";

}  // namespace benchsieve
