// Looks at the nodes' configuration for what may explain their speed.
#pragma once

#include <string_view>
#include <vector>

#include "outliers/report.h"
#include "record/catalog.h"

namespace benchsieve::outliers {

// Gives each finding the keys in which its node differs from nearly all peers.
void NoteOddSettings(const Catalog& catalog, Report& report);

// Returns the keys that part a noisy series into kinds of node with at most half its noise.
std::vector<std::string_view> KeysThatExplainNoise(const Catalog& catalog, const Report& report);

}  // namespace benchsieve::outliers
