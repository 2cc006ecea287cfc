// The rules that decide a comparison by its own values, before any statistics.
#pragma once

#include "gate/exact_rule.h"
#include "gate/report.h"

namespace benchsieve {

// What is known of a comparison, beyond the sizes, medians and threshold in its finding.
struct SampleFacts {
  Sided<Extent> extents;
  bool exact_unit = false;
  bool all_positive = false;
  bool other_machine = false;  // And the user has not said that the two are alike.
  bool lacks_common_rounds = false;
};

// Returns true if the comparison needs or allows no statistics, and has then set the verdict or the
// advice. Any other goes to ApplyRule, with the rest of its unit. Many threads call it at once.
bool DecideDirectly(const SampleFacts& facts, Finding& finding);

}  // namespace benchsieve
