// What `trend` finds, as plain data. Its texts point into the store, the options and itself.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "analysis/outcome.h"
#include "record/string_table.h"
#include "text/diagnostic.h"
#include "trend/options.h"
#include "trend/series.h"

namespace benchsieve::trend {

struct Commit {
  std::string hash;
  std::string subject;
};

struct Point {
  std::string label;
  std::optional<Commit> commit;  // If a repository knows it.
};

// What `git log FROM..TO` lists.
struct CommitRange {
  static constexpr size_t kMostKept = 100;

  size_t from = 0;  // Points.
  size_t to = 0;
  size_t count = 0;
  std::vector<Commit> commits;  // Oldest first. Of a long range, only the newest.
};

// When a benchmark was measured, in any unit.
struct Presence {
  BenchmarkId benchmark;
  size_t first = 0;  // Points.
  size_t last = 0;
  size_t gaps = 0;  // Points between those two that lack it.
};

// The failures of one name, with the last of them.
struct Breakage {
  FailedRun last;
  std::vector<size_t> points;  // Ascending. Empty if a failure belongs to no point.
  bool fails = false;          // It is at the last point, and there is a `fail_within`.
};

struct Report {
  const Options* options = nullptr;
  std::string axis;        // The key whose values label the points.
  std::string_view order;  // See Timeline::order.
  std::vector<Point> points;
  std::vector<size_t> empty_points;  // Those with no result at all.

  // Those that fail come first; then by the worst regression that holds; then those with other
  // changes, with a suspect end, with changes of machine only, and the rest.
  std::vector<Series> series;
  std::vector<CommitRange> ranges;
  std::vector<Presence> added;     // They lack the first point that has results.
  std::vector<Presence> gone;      // They lack the last one.
  std::vector<Presence> patchy;    // They have gaps.
  std::vector<Breakage> failures;  // The latest first.
  size_t mirrored = 0;             // Rates that only mirror a time.

  // Medians over the series that were judged by statistics.
  std::optional<double> noise;
  std::optional<double> detectable;

  // Undecided if no series could be judged; under `fail_within`, none at the last point.
  analysis::Outcome outcome = analysis::Outcome::kPass;
  std::vector<Diagnostic> warnings;
  StringTable names;

  const Point& PointOf(const Series& of, size_t reading) const {
    return points[of.readings[reading].point];
  }
};

// True if any change is not blamed on the machine.
bool HasChanged(const Series& series);

}  // namespace benchsieve::trend
