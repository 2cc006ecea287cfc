// The gate's rule for one new run against the runs of many earlier commits. Their scatter shows
// how much one run differs from the next, which repetitions within a run cannot.
// docs/reference/gate-rule.md gives its reasons and rates.
#pragma once

#include <span>

#include "gate/rule.h"

namespace benchsieve {

// ApplyRule for Design::kHistory. REQUIRES: each base has at least kLeastCommitsToLearn runs.
UnitDecisions JudgeAgainstHistory(std::span<const LogSamples> unit, const ErrorBudget& budget,
                                  StudentT& student);

}  // namespace benchsieve
