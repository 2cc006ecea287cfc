// Follows each benchmark through a history, by the rule of series_keys.h.
//
// A benchmark stays the same when its number of cores changes, or when one package takes over from
// another. A key must show the same two values at two points to tell benchmarks apart, because one
// value often just replaces another, as a compiler's version does. But a value that appears only
// once, beside a settled one, is kept apart: it has had no time to come back.
#pragma once

#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "analysis/options.h"
#include "analysis/series_keys.h"
#include "query/key.h"
#include "record/string_table.h"
#include "table/sample_store.h"

namespace benchsieve {

// The points of a history, which count from 0 for the oldest.
struct HistoryAxis {
  Key key;  // Its values label the points.
  size_t points = 0;
  // Gives nothing for results that are left out. `input` is an index into the store's inputs.
  std::function<std::optional<uint32_t>(size_t input, const Stretch&)> point_of;
};

struct PlacedStretch {
  const Stretch* stretch = nullptr;
  uint32_t point = 0;
};

struct BenchmarkHistory {
  BenchmarkId id;
  std::vector<PlacedStretch> stretches;  // In the order of their points, and never empty.
};

struct MatchedHistory {
  std::vector<BenchmarkHistory> benchmarks;  // In order of first appearance.
  // By name: its number of cores, if a change of that number renamed it. Otherwise empty.
  std::vector<std::string_view> cores;
};

// If the axis is a part of the names, the names without it are kept in `names`.
MatchedHistory MatchHistory(const SampleStore& store, const HistoryAxis& axis,
                            const AnalysisOptions& options, StringTable& names);

}  // namespace benchsieve
