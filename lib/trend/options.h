#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "query/projection.h"

namespace benchsieve::trend {

struct Options {
  // What a point is. Without it: `commit` if any result has that key, else `.file`.
  std::optional<Field> by;
  bool by_has_order = false;  // The user chose the order of `by`.
  std::string repository;     // Its history orders the points. Empty for none.
  std::vector<std::string> ignored_keys;
  bool same_machine = false;

  double threshold = 0.05;                        // Fractions, as is `false_alarms`.
  std::map<std::string, double> unit_thresholds;  // By tidy unit.
  double false_alarms = 0.05;
  size_t fail_within = 0;  // In points; 0 for never.
};

}  // namespace benchsieve::trend
