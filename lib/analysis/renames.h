// Pairs a benchmark that is gone with a new one that is likely the same under another name, so that
// a rename does not hide a regression.
#pragma once

#include <vector>

#include "analysis/two_sides.h"

namespace benchsieve {

// Two indexes into Matching::benchmarks.
struct Rename {
  size_t gone = 0;
  size_t added = 0;
};

// The two must have a unit in common, and the same parameters, since `Sort/n=128` is no new name
// for `Sort/n=64`. They are a pair if each is the other's most similar name, if only the package
// changed, or if the one stands just where the other stood in the order of the run.
std::vector<Rename> FindRenames(const Matching& matching, const Catalog& catalog);

// The new benchmark, with the samples of the one that is gone as its base.
MatchedBenchmark JoinRenamed(const Matching& matching, Rename rename, const Catalog& catalog);

}  // namespace benchsieve
