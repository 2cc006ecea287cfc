// Gives the benchmarks of one input their names, so that no two share one, and so that each has
// the name that it had in an earlier input.
//
// A name is as short as its input allows: `Parse` becomes `Parse/target=core` only beside another
// `Parse`, and `Parse#01` if nothing but order tells the two apart. The other side of a comparison
// may lack that namesake, so the catalog remembers which name each identity got.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "record/name_builder.h"
#include "record/recorder.h"

namespace benchsieve::formats {

struct UnnamedBenchmark {
  std::string_view package;
  const NameBuilder* name = nullptr;
  int64_t line = 0;
};

// Returns a name for each. Call it before any result of the input is recorded.
// REQUIRES: no two have the same package and identity.
std::vector<std::string> NameBenchmarks(std::span<const UnnamedBenchmark> benchmarks,
                                        Recorder& recorder);

}  // namespace benchsieve::formats
