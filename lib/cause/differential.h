// Compares the profiles of two sides, function by function. docs/reference/cause.md has the method.
//
// When one function grows, the share of every other falls. So each side's shares are first scaled
// to its measured cost of one operation.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "analysis/explanation.h"
#include "profile/profile.h"

namespace benchsieve::cause {

// What the pairs showed of one operation.
struct MeasuredChange {
  Sided<double> levels = {};
  double margin = 0;   // The difference of the levels may be too high by this much.
  double untimed = 0;  // What the profiles have beyond the level, the same on both sides.
};

// `interval` is that of the ratio of the levels. Without one the change is exact.
inline MeasuredChange ChangeWithin(const Sided<double>& levels,
                                   const std::optional<std::pair<double, double>>& interval) {
  return {levels, interval ? levels[kNew] - levels[kBase] * interval->first : 0};
}

struct SourcePlace {
  int line = 0;
  bool changed = false;
};

// Finds a function of the project in the new side's source. `lines` has the lines of it that the
// profiles show, with their own cost.
using SourceLookup = std::function<SourcePlace(const std::string& function, const std::string& file,
                                               const std::map<int, double>& lines)>;

struct Differential {
  Explanation explanation;
  bool is_clear = false;  // More profiles would hardly change the list.
};

// `rounds` has independent profiles of each side. A negative weight takes set-up away. If
// `is_sampled`, each weight is a count of random samples. REQUIRES: each side has a profile.
Differential CompareProfiles(const Sided<std::vector<profile::Profile>>& rounds, bool is_sampled,
                             const MeasuredChange& change, const SourceLookup& look_up);

}  // namespace benchsieve::cause
