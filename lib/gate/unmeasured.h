// Finds new values that only look like measurements of a benchmark, which takes both sides to see.
// Each function takes them out of `matching`, so that the benchmark counts as gone.
#pragma once

#include <span>

#include "analysis/two_sides.h"
#include "gate/report.h"

namespace benchsieve {

// A command that now always ends with another exit code has failed, however fast it did so.
void FailBrokenCommands(const Sided<std::span<const InputSamples>>& sides, const Catalog& catalog,
                        Matching& matching, GateReport& report);

// Criterion never removes the folder of a benchmark that no longer runs. Its samples are then the
// very same on both sides, while those of the others differ.
void DropLeftovers(const Catalog& catalog, Matching& matching, GateReport& report);

}  // namespace benchsieve
