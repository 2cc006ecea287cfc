#pragma once

#include <map>
#include <string>
#include <vector>

#include "gate/policy.h"

namespace benchsieve {

// Each includes those before it.
enum class FailOn : uint8_t { kRegressed, kSuspect, kInconclusive };

struct GateOptions {
  double threshold = 0.05;                        // Fractions, as is `false_alarms`.
  std::map<std::string, double> unit_thresholds;  // By tidy unit.
  double false_alarms = 0.01;
  FailOn fail_on = FailOn::kRegressed;
  bool missing_fails = false;
  bool allow_empty_base = false;
  bool same_machine = false;  // Judge timings although the machines seem to differ.
  bool keep_samples = false;  // Fill in Finding::samples.
  std::vector<std::string> ignored_keys;
  Policy policy;
  std::string today;  // YYYY-MM-DD, for the rules that expire.
};

}  // namespace benchsieve
