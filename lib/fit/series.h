// Groups the stored samples into series, each of which is one cost measured at several sizes.
#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/series_keys.h"
#include "fit/options.h"
#include "fit/parameter.h"
#include "table/sample_store.h"
#include "text/diagnostic.h"

namespace benchsieve::fit {

// The views point into the store and its catalog.
struct SeriesId {
  std::string_view file;  // The input's label.
  // `pkg` if there are several, and each key that tells series apart.
  KeyValues keys;
  std::string name;  // With `*` for the parameter.
  std::string_view unit;
  Direction direction = Direction::kUnknown;
  Parameter parameter;
};

struct SeriesSamples {
  SeriesId id;
  std::map<double, std::vector<double>> by_n;
  std::set<double> valueless_sizes;  // An input names these, but has no result for them.
};

struct CollectedSeries {
  std::vector<SeriesSamples> series;  // In order of file, keys, benchmark and unit.
  bool skips_a_sweep = false;  // A benchmark with enough sizes was left out for want of `--param`.
};

// It fails if no series comes of the store.
absl::StatusOr<CollectedSeries> CollectSeries(const SampleStore& store, const Options& options,
                                              std::vector<Diagnostic>& warnings);

}  // namespace benchsieve::fit
