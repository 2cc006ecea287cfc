// Advice that names the flags of the harness that wrote the results.
#pragma once

#include <string>
#include <string_view>

#include "record/catalog.h"

namespace benchsieve {

// How to get several samples of each benchmark, as the end of a sentence.
std::string HowToRepeat(const Catalog& catalog);

// The flags of `benchsieve run` that measure with that harness. Words in capitals are for the user
// to fill in.
std::string_view FlagsToRun(const Catalog& catalog);

}  // namespace benchsieve
