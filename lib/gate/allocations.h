// Go prints B/op and allocs/op as averages over all iterations, rounded down. Where memory is
// allocated only now and then, both flicker from run to run, and one or two values cannot show it.
#pragma once

#include <span>

#include "gate/exact_rule.h"
#include "gate/report.h"

namespace benchsieve {

// A comparison that the exact rule has decided.
struct ExactComparison {
  const MatchedBenchmark* benchmark = nullptr;
  Sided<Extent> extents;
  Finding* finding = nullptr;
};

// Takes back the verdicts that rest on fewer than three values and may be only flicker.
void AllowForAllocationFlicker(std::span<const ExactComparison> comparisons);

}  // namespace benchsieve
