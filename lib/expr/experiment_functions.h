#pragma once

#include <span>

#include "expr/functions.h"

namespace benchsieve::expr {

// What experiments add to the language: `min` and `max` of several values, `log2`, `if(c, a, b)`,
// and `quote`, which makes a value one word of the shell.
std::span<const Function> ExperimentFunctions();

}  // namespace benchsieve::expr
