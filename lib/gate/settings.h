// Making GateOptions from what a user gives, as flags or through the public library.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "text/status.h"

namespace benchsieve {

// True if the rule can work with this GateOptions::false_alarms.
constexpr bool IsChanceOfFalseAlarms(double chance) { return chance >= 1e-9 && chance <= 0.5; }

// A list of configuration keys.
absl::StatusOr<std::vector<std::string>> ParseIgnoredKeys(std::string_view text);

// For GateOptions::today.
std::string TodayInUtc();

}  // namespace benchsieve
