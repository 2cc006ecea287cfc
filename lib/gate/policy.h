// Reads a policy, which is a YAML file of rules for single benchmarks. docs/reference/gate.md
// describes it.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "query/query.h"
#include "record/unit.h"
#include "text/status.h"

namespace benchsieve {

enum class Action : uint8_t { kFail, kWarn, kIgnore };

constexpr std::string_view kActionNames[] = {"fail", "warn", "ignore"};

struct Limit {
  double value = 0;  // Tidied.
  std::string unit;  // Tidy; empty if the rule's query names the unit.

  // The value for results in this tidy unit, or nothing if it is no limit for them.
  std::optional<double> In(std::string_view result_unit) const;
};

struct PolicyRule {
  int line = 0;
  Query query;
  std::optional<double> threshold;  // A fraction.
  Direction better = Direction::kUnknown;
  std::optional<Limit> limit;
  Action action = Action::kFail;
  std::string reason;
  std::string expires;  // YYYY-MM-DD, the first day on which the rule is void; or empty.
};

struct Policy {
  std::string path;
  std::vector<PolicyRule> rules;
};

// Errors are `PATH:LINE: cause`.
absl::StatusOr<Policy> ParsePolicy(std::string_view text, std::string_view path);

// `5%` or `5`, as a fraction. A bare number between 0 and 1 is refused, since it could be either.
absl::StatusOr<double> ParsePercent(std::string_view text);

}  // namespace benchsieve
