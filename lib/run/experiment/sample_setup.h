// The points of an experiment, and all that is fixed for one sample.
#pragma once

#include <string>
#include <vector>

#include "run/experiment/experiment.h"

namespace benchsieve::run {

struct Point {
  Variables variables;
  std::string name_parts;  // `/size=512/level=3`.
  int64_t rounds = 0;      // 0 for `auto`.
};

// Every combination of the ranges, the last varying fastest.
absl::StatusOr<std::vector<Point>> PointsOf(const Experiment& experiment);

// `{{filter}}` renders as this. Whoever runs the command puts a pattern in its place.
constexpr std::string_view kFilterMark = "\x01";

// One variant at one point in one round.
struct SampleSetup {
  size_t variant = 0;
  size_t point = 0;
  int64_t round = 0;  // From 1; 0 for a warm-up.

  std::string name_parts;
  Variables variables;
  std::vector<Variables> steps;  // `variables` with each value of the sum; without a sum, just one.
  int64_t threads = 1;
  Environment environment;  // What to add to ours.
  std::string library;
  std::string directory;
};

// Leaves `variant` and `point` to the caller. `directory` is where the variant's files are.
absl::StatusOr<SampleSetup> MakeSampleSetup(const Experiment& experiment, const Variant& variant,
                                            const Point& point, int64_t round,
                                            const std::string& directory);

// What is known at no particular point, as for `build`.
absl::StatusOr<SampleSetup> MakeBuildSetup(const Experiment& experiment, const Variant& variant,
                                           const std::string& directory);

}  // namespace benchsieve::run
