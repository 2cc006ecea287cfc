// Checks and fills in the settings of a gate that flags and the public library have in common.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "text/status.h"

namespace benchsieve {

// True if the rule can work with this GateOptions::false_alarms.
constexpr bool IsChanceOfFalseAlarms(double chance) { return chance >= 1e-9 && chance <= 0.5; }

// Appends a list of configuration keys.
absl::Status AddIgnoredKeys(std::string_view text, std::vector<std::string>& keys);

// For GateOptions::today.
std::string TodayInUtc();

}  // namespace benchsieve
