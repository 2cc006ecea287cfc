// Defines the result of `trend` as plain data, for the renderers. Its texts point into the sample
// store, the options and the report itself.
#pragma once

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

// The span of points over which a benchmark was measured, in any unit.
struct Presence {
  BenchmarkId benchmark;
  size_t first = 0;  // Points.
  size_t last = 0;
  size_t gaps = 0;  // Points between those two that lack it.
};

// A benchmark that failed: the points at which it did, and its last failure.
struct FailedBenchmark {
  FailedRun last;
  std::vector<size_t> points;  // Ascending. Empty if a failure belongs to no point.
  bool fails = false;          // It is at the last point, and there is a `fail_within`.
};

// The gate's finding on one benchmark of a pair.
struct PairedChange {
  std::string benchmark;
  std::string unit;
  std::string_view verdict;     // As the gate's JSON spells it.
  std::optional<double> ratio;  // New to base.
  std::optional<std::pair<double, double>> interval;
};

// Two commits that `run --record` measured together. No change of machine lies between them.
struct MeasuredPair {
  Commit commit;
  Commit base;
  bool is_dirty = false;              // The commit had changes on top.
  std::vector<PairedChange> changes;  // Worst first.
  size_t failures = 0;
};

struct Report {
  const Options* options = nullptr;
  std::string axis;        // The key whose values label the points.
  std::string_view order;  // See Timeline::order.
  std::vector<Point> points;
  std::vector<size_t> empty_points;  // Those with no result at all.

  // Those that fail come first; then by the worst open regression; then by the worst accepted one;
  // then those with other changes, with a suspect end, with changes of machine only, and the rest.
  std::vector<Series> series;
  std::vector<CommitRange> ranges;
  std::vector<Presence> added;            // They lack the first point that has results.
  std::vector<Presence> gone;             // They lack the last one.
  std::vector<Presence> patchy;           // They have gaps.
  std::vector<FailedBenchmark> failures;  // The latest first.
  size_t derived_rates = 0;               // Rates left out, as they only restate a time.
  std::vector<MeasuredPair> pairs;        // The latest first.
  size_t older_pairs = 0;                 // They are stored, but not listed.
  std::string commit_page;                // See git::CommitPageOf.

  // Medians over the series that were judged by statistics.
  std::optional<double> noise;
  std::optional<double> detectable;

  // Undecided if no series could be judged; under `fail_within`, none at the last point.
  Outcome outcome = Outcome::kPass;
  std::vector<Diagnostic> warnings;
  StringTable names;

  const Point& PointOf(const Series& of, size_t observation) const {
    return points[of.observations[observation].point];
  }
};

// True if any change is not blamed on the machine.
bool HasChanged(const Series& series);

}  // namespace benchsieve::trend
