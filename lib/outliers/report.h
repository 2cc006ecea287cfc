// The result of `outliers` as plain data. Its texts point into the sample store and the report
// itself.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/outcome.h"
#include "analysis/series_keys.h"
#include "outliers/options.h"
#include "outliers/rule.h"
#include "record/string_table.h"
#include "record/unit.h"
#include "text/diagnostic.h"

namespace benchsieve::outliers {

struct Node {
  std::string_view name;
  Standing standing = Standing::kSound;  // Its worst.
  bool is_judged = false;                // In any series.
  double worst_excess = -1;              // Its largest Series::Excess, and the Ratio there.
  double worst_ratio = 1;
  std::vector<FailedRun> failures;
  std::vector<size_t> lacks;  // Indexes of series that most other nodes have.
};

// One node in one series.
struct NodeValue {
  uint32_t node = 0;
  ConfigId config = 0;  // Of its last sample.
  Reading reading;
  Standing standing = Standing::kSound;
  bool is_peer = false;
};

// One benchmark in one unit, on nodes that should be alike.
struct Series {
  enum class Status : uint8_t { kJudged, kTooFewNodes, kNotPositive };

  BenchmarkId benchmark;
  std::string_view unit;  // Tidy.
  Direction direction = Direction::kLower;
  double threshold = 0;
  size_t family = 0;              // The same for series that only `--table` parts.
  std::vector<NodeValue> values;  // In the order of the nodes.

  Status status = Status::kJudged;  // The rest is set only if it was judged.
  size_t peers = 0;
  double peer_median = 0;
  double noise = 0;       // The peers' standard deviation, as a fraction.
  double detectable = 0;  // The least Excess that makes a node slow.

  double Ratio(const NodeValue& value) const { return value.reading.value / peer_median; }
  // How much worse than the peers' median it is, as a fraction of more cost.
  double Excess(const NodeValue& value) const {
    return (direction == Direction::kHigher ? 1 / Ratio(value) : Ratio(value)) - 1;
  }
};

// A key in which a node differs from nearly all of its peers.
struct OddSetting {
  std::string_view key;
  std::string_view own;  // Either may be empty.
  std::string_view usual;
};

// A node that is slow or suspect in one series.
struct Finding {
  size_t series = 0;
  size_t value = 0;  // Among that series' values.
  std::vector<OddSetting> odd_settings;
};

struct Report {
  const Options* options = nullptr;
  Outcome outcome = Outcome::kPass;
  std::vector<Node> nodes;        // In natural order: cn9 before cn10.
  std::vector<Series> series;     // In order of first appearance.
  std::vector<Finding> findings;  // Node by node, worst first.
  std::vector<FailedRun> failures_of_no_node;
  std::vector<std::string_view> undirected_units;
  std::vector<std::string_view> table_hints;  // Keys whose values seem to be kinds of node.
  std::optional<double> detectable;           // The median over the judged series.
  std::vector<Diagnostic> warnings;
  StringTable texts;

  const Series& SeriesOf(const Finding& finding) const { return series[finding.series]; }
  const NodeValue& ValueOf(const Finding& finding) const {
    return SeriesOf(finding).values[finding.value];
  }
};

}  // namespace benchsieve::outliers
