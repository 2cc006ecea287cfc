// Marks the regressions that `history accept` has declared intended.
#pragma once

#include "record/catalog.h"
#include "trend/report.h"
#include "trend/timeline.h"

namespace benchsieve::trend {

// A regression is accepted if one of the commits in which it may have come is, with a filter that
// matches its series. That commit need not have been measured. REQUIRES: a repository.
void NoteAcceptances(const Catalog& catalog, const Timeline& timeline, Report& report);

// The points between which a change may have come: the last before it, and the last that it needs.
std::pair<size_t, size_t> PointsAround(const Series& series, const Change& change);

}  // namespace benchsieve::trend
