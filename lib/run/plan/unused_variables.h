// Finds variables that an experiment sets but never uses.
#pragma once

#include "run/experiment/experiment.h"
#include "text/diagnostic.h"

namespace benchsieve::run {

// Warns of each variable of a range or a variant that nothing uses. It is most often a mistyped or
// misplaced key, which leaves the same thing measured under several names.
void WarnOfUnusedVariables(const Experiment& experiment, Warnings& warnings);

}  // namespace benchsieve::run
