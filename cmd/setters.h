// Adapts a parsing function to a flag's setter.
#pragma once

#include "cmd/flags.h"

namespace benchsieve {

// Returns a setter that stores what `parse` makes of the value. `parse` returns an absl::StatusOr.
// The target must outlive the setter.
template <typename Target, typename Parse>
Flags::Setter Parsing(Parse parse, Target& target) {
  return [parse, &target](const std::string& value) -> absl::Status {
    ASSIGN_OR_RETURN(target, parse(value));
    return absl::OkStatus();
  };
}

}  // namespace benchsieve
