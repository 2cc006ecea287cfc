// Which results of a history are one benchmark.
#pragma once

#include <string_view>
#include <vector>

#include "gate/report.h"
#include "record/string_table.h"
#include "table/sample_store.h"
#include "trend/timeline.h"

namespace benchsieve::trend {

struct PlacedStretch {
  const Stretch* stretch = nullptr;
  uint32_t point = 0;
};

struct Lineage {
  BenchmarkId id;
  std::vector<PlacedStretch> stretches;  // By point. Never empty.
};

struct Lineages {
  std::vector<Lineage> all;  // In order of first appearance.
  // By name: its number of cores, if a change of that number renamed it. Otherwise empty.
  std::vector<std::string_view> cores;
};

// A benchmark is a name, in all its core counts if one took over from another, and its values of
// the keys that tell benchmarks apart. Those are the keys of which one name has the same two values
// at two points or more, and `pkg` unless one package took over from the other. So a date or a note
// splits nothing, though a value that appears just once, beside a settled one, is kept apart. Names
// that the axis is cut out of are kept in `names`.
Lineages FindLineages(const SampleStore& store, const Timeline& timeline, const Options& options,
                      StringTable& names);

}  // namespace benchsieve::trend
