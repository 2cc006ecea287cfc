// Advice that names the flags of the harness that wrote the results.
#pragma once

#include <string>

#include "record/catalog.h"

namespace benchsieve {

// How to get several samples of each benchmark, as the end of a sentence.
std::string HowToRepeat(const Catalog& catalog);

// The flags of `benchsieve run` that measure with that harness, each after a space. Words in
// capitals are for the user to fill in.
std::string FlagsToRun(const Catalog& catalog);

}  // namespace benchsieve
