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

// Each returns true if the comparison is its to decide, and has then set the verdict or the advice.
// Many threads call it at once.
using DirectRule = bool (*)(const SampleFacts& facts, Finding& finding);

bool DeclineOtherMachine(const SampleFacts& facts, Finding& finding);
bool DecideExactValues(const SampleFacts& facts, Finding& finding);
bool DeclineUnpairedRounds(const SampleFacts& facts, Finding& finding);
bool DeclineSingleValues(const SampleFacts& facts, Finding& finding);

// The first that applies wins. What none takes goes to ApplyRule, with the rest of its unit.
inline constexpr DirectRule kDirectRules[] = {DeclineOtherMachine, DecideExactValues,
                                              DeclineUnpairedRounds, DeclineSingleValues};

}  // namespace benchsieve
