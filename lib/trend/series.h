// Defines a series, which is one benchmark in one unit over a history, and the changes found in it.
#pragma once

#include <cmath>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "analysis/series_keys.h"
#include "record/record.h"
#include "record/unit.h"

namespace benchsieve::trend {

// A series with fewer observations on one machine is judged only if it is exact.
constexpr size_t kLeastObservations = 6;

// The samples of a series at one point of the history.
struct Observation {
  uint32_t point = 0;
  uint32_t machine = 0;  // Only its equality with others counts.
  ConfigId config = 0;   // Of the last sample, as is the name.
  NameId name = 0;
  double median = 0;
  double least = 0;
  double most = 0;
};

// A key that had one value before a change, and another after it.
struct KeyChange {
  std::string_view key;
  std::string_view before;
  std::string_view after;
};

// A step, a creep or a change of machine. Its places are indexes into the series' observations.
struct Change {
  enum class Kind : uint8_t { kStep, kCreep, kMachine };
  enum class Effect : uint8_t { kWorse, kBetter, kUnknown };

  Kind kind = Kind::kStep;
  size_t at = 0;   // The first observation that differs.
  size_t end = 0;  // The first wholly at the new level. Only creep has it after `at`.
  // Noise may have put `at` in the wrong place; the true one is very likely from here to there.
  size_t earliest = 0;
  size_t latest = 0;
  double before = 0;
  double after = 0;

  Effect effect = Effect::kUnknown;
  std::optional<size_t> undone_at;  // For a regression: where the level was back.
  bool fails = false;               // It is open, and began within `fail_within`.
  std::string_view accepted;        // For a regression: the reason, if it is intended.
  std::vector<KeyChange> key_changes;
  std::optional<size_t> range;  // Of the report's ranges of commits.

  // Returns a change whose place is certain.
  static Change Of(Kind kind, size_t at, size_t end, double before, double after) {
    return {kind, at, end, /*earliest=*/at, /*latest=*/at, before, after};
  }

  bool IsRegression() const { return kind != Kind::kMachine && effect == Effect::kWorse; }
  bool Holds() const { return IsRegression() && !undone_at; }
  bool IsOpen() const { return Holds() && accepted.empty(); }
  // Undefined if `before` is zero, or the signs differ.
  std::optional<double> Ratio() const {
    if (before == 0 || after / before < 0) return std::nullopt;
    return after / before;
  }
  // For ranking changes: the same for a doubling as for a halving, and infinite from or to zero.
  double Size() const { return std::abs(std::log(Ratio().value_or(0))); }
};

// A corner of the line that describes a series without its noise.
struct Knot {
  size_t observation = 0;
  double value = 0;
};

struct Series {
  BenchmarkId benchmark;
  std::string_view unit;  // Tidy.
  Direction direction = Direction::kUnknown;
  bool exact_unit = false;
  double threshold = 0.05;
  std::vector<Observation> observations;  // By point. Never empty.

  bool judged = false;               // False if it has too few observations.
  bool exact = false;                // Judged without statistics.
  bool fresh_machine = false;        // Its last machine has too few observations to be judged.
  bool suspect = false;              // Its last value is worse, but may be one more outlier.
  bool allows_for_flicker = false;   // Its threshold was raised, since its unit flickers.
  std::optional<double> noise;       // A standard deviation, as a fraction.
  std::optional<double> detectable;  // The least step that would show after five points.
  std::vector<Change> changes;       // In order.
  std::vector<Knot> outline;         // Empty unless it was judged.
};

}  // namespace benchsieve::trend
