// The one command that would settle what a gate has left in doubt.
#pragma once

#include <string>

#include "gate/report.h"
#include "record/catalog.h"

namespace benchsieve {

// The `benchsieve run` line that measures afresh the benchmarks that are in doubt, and those that
// failed on runs made back to back. It is empty if there are none.
std::string FollowUpCommand(const GateReport& report, const Catalog& catalog);

// The flags that give these options, each after a space, for a command line.
std::string RuleFlagsOf(const GateOptions& options);

}  // namespace benchsieve
