// The functions that experiments add to the expression language.
#pragma once

#include <span>

#include "expr/functions.h"

namespace benchsieve::expr {

// They are `min` and `max` of several values, `log2`, `if(c, a, b)`, and `quote`, which makes a
// value one word of the shell.
std::span<const Function> ExperimentFunctions();

}  // namespace benchsieve::expr
