// Defines the settings of a `trend` analysis, which the command fills in from its flags.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/options.h"
#include "history/acceptance.h"
#include "query/projection.h"

namespace benchsieve::trend {

struct Options : AnalysisOptions {
  // What a point is. Without it: `commit` if any result has that key, else `.file`.
  std::optional<Field> by;
  bool by_has_order = false;                     // The user chose the order of `by`.
  std::string repository;                        // Its history orders the points. Empty for none.
  double false_alarms = 0.05;                    // A fraction.
  size_t fail_within = 0;                        // In points; 0 for never.
  std::vector<history::Acceptance> acceptances;  // They need the repository.
};

}  // namespace benchsieve::trend
