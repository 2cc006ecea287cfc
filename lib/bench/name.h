// Splits a benchmark's name into its keys, for the public header benchsieve/bench.h.
#pragma once

#include <string_view>

#include "benchsieve/bench.h"

namespace benchsieve::bench {

// Sets the name of `benchmark`, and the keys that the name holds, over those of its block.
// `name` lacks the `Benchmark` prefix.
void ParseName(std::string_view name, Benchmark& benchmark);

}  // namespace benchsieve::bench
