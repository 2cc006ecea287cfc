// Ready ways to take a flag's value. The target must outlive the setter.
#pragma once

#include "cmd/flags.h"

namespace benchsieve {

// Stores what `parse`, which returns an absl::StatusOr, makes of the value.
template <typename Target, typename Parse>
Flags::Setter Parsing(Parse parse, Target& target) {
  return [parse, &target](const std::string& value) -> absl::Status {
    ASSIGN_OR_RETURN(target, parse(value));
    return absl::OkStatus();
  };
}

}  // namespace benchsieve
