// Where the level of a track shifts beyond doubt, by any amount.
#pragma once

#include <vector>

#include "trend/sums.h"
#include "trend/track.h"

namespace benchsieve::trend {

// What a model of a track leaves unexplained.
struct Residue {
  double variance = 0;
  double correlation = 0;  // Between neighbours; no less than the suite's.
  size_t freedom = 0;
};

// REQUIRES: there are more residuals than parameters.
Residue ResidueOf(std::span<const double> residuals, size_t parameters, const Suite& suite);

struct Levels {
  std::vector<Run> segments;  // They cover the track, but for `tail`.
  size_t tail = 0;            // One or two last readings that are a new level; or 0.
  double suspect = 0;  // How far the last reading is off, if only outliers put that in doubt.
  Residue residue;
};

// `sums` are those of the track's clean values.
Levels FindLevels(const Track& track, const Sums& sums, const Suite& suite);

// The least step that five readings at the end of the track would show.
double DetectableStep(const Levels& levels, const Suite& suite);

}  // namespace benchsieve::trend
