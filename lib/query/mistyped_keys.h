// Suggests the right spelling when a flag names a key that no result has.
#pragma once

#include <span>
#include <string>

#include "record/catalog.h"
#include "text/diagnostic.h"

namespace benchsieve {

// Warns of each of `keys` that no result has, if one that is spelled nearly so exists. Any other
// absent key is no mistake: one command line may serve many kinds of input.
void HintAtMistypedKeys(std::span<const std::string> keys, const Catalog& catalog,
                        Warnings& warnings);

}  // namespace benchsieve
