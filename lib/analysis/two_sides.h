// Brings the results of a base and a new side together, benchmark by benchmark and unit by unit.
#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/options.h"
#include "analysis/side_splitter.h"
#include "table/sample_store.h"
#include "text/diagnostic.h"

namespace benchsieve {

// One side's values of one benchmark in one unit, in the order of the inputs.
struct SideSamples {
  std::vector<double> values;
  std::vector<int64_t> rounds;  // Of those values that have one.

  bool has_rounds() const { return rounds.size() == values.size(); }
};

struct MatchedUnit {
  UnitId unit = 0;           // Tidy.
  Sided<SideSamples> sides;  // Empty for a side that lacks it.
  // If the base holds enough commits to learn from: the values of each that ran on the new side's
  // kind of machine, oldest first.
  std::vector<std::vector<double>> past;

  bool IsOn(Side side) const { return !sides[side].values.empty(); }
  bool IsOnBothSides() const { return IsOn(kBase) && IsOn(kNew); }
};

struct MatchedBenchmark {
  // The name and the configuration are those of the new side, if it has the benchmark.
  NameId name = 0;
  ConfigId config = 0;
  KeyValues keys;
  bool machine_differs = false;
  std::vector<MatchedUnit> units;
  Sided<size_t> places = {};          // They order the names as each side first has them.
  std::optional<BenchmarkId> former;  // What the base calls it, if it was renamed.

  bool IsOn(Side side) const {
    return std::ranges::any_of(units, [&](const MatchedUnit& unit) { return unit.IsOn(side); });
  }
};

// A key whose values tell the sides apart. The number of cores has the key `cores`.
struct SideDifference {
  std::string_view key;
  Sided<std::vector<std::string_view>> values;
};

struct Matching {
  std::vector<MatchedBenchmark> benchmarks;  // In order of first appearance.
  std::vector<SideDifference> differences;
  std::vector<Diagnostic> warnings;
  size_t base_commits = 0;  // It is 0 unless the base holds several.
  // If it does: the latest of them whose results met the new side.
  std::string_view compared_commit;
};

// Its texts point into the store's catalog.
Matching MatchSides(const SampleStore& store, const Sided<std::span<const InputSamples>>& sides,
                    const AnalysisOptions& options);

// With this property of `ns/op` and the value N, the rounds are pairs, and each N of their numbers
// belong to one layout of the code.
constexpr std::string_view kRoundsPerLayoutProperty = "rounds-per-layout";

// One value for each round that both sides have, in the order of the rounds: the median of that
// round's values. If `rounds_per_layout` is not 0, it keeps one for each layout: the mean of the
// pairs whose ratios are in the middle half. REQUIRES: both sides have rounds.
Sided<std::vector<double>> ValuesByRound(const Sided<SideSamples>& sides, int64_t rounds_per_layout,
                                         bool& dropped_rounds);

}  // namespace benchsieve
