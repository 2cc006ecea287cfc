// The settings of a gate, as its flags or the public library give them.
#pragma once

#include <optional>
#include <string>

#include "analysis/options.h"
#include "gate/policy.h"

namespace benchsieve {

// Each includes those before it.
enum class FailOn : uint8_t { kRegressed, kSuspect, kInconclusive };

struct GateOptions : AnalysisOptions {
  double false_alarms = 0.01;  // A fraction.
  FailOn fail_on = FailOn::kRegressed;
  std::optional<double> rule_out;  // Undecided unless a slowdown of this fraction is ruled out.
  bool follow_renames = false;     // Judge a likely rename as one benchmark.
  bool missing_fails = false;
  bool allow_empty_base = false;
  bool keep_samples = false;  // Fill in Finding::samples.
  Policy policy;
  std::string today;  // YYYY-MM-DD, for the rules that expire.
};

}  // namespace benchsieve
