// Expands an experiment's ranges into points, and works out the variables, environment and
// directory that each sample is run with.
#pragma once

#include <string>
#include <vector>

#include "run/experiment/experiment.h"

namespace benchsieve::run {

// One combination of the values of the experiment's ranges.
struct Point {
  Variables variables;
  std::string name_parts;  // `/size=512/level=3`.
  int64_t rounds = 0;      // 0 for `auto`.
};

// Returns every combination of the ranges, with the last varying fastest.
absl::StatusOr<std::vector<Point>> PointsOf(const Experiment& experiment);

// `{{filter}}` renders as this. Whoever runs the command puts a pattern in its place.
constexpr std::string_view kFilterMark = "\x01";
// And `{{output}}` renders as this, which gives way to the path of a file. An experiment that has a
// variable of that name keeps it.
constexpr std::string_view kOutputMark = "\x02";

// What the sample of one variant, at one point and in one round, is run with.
struct SampleSetup {
  size_t variant = 0;
  size_t point = 0;
  int64_t round = 0;  // From 1; 0 for a warm-up.

  std::string name_parts;
  Variables variables;
  std::vector<Variables> steps;  // One for each value of `sum`, or else only `variables`.
  int64_t threads = 1;
  Environment environment;  // It is added to our own.
  std::string library;
  std::string directory;
};

// Leaves `variant` and `point` to the caller. `directory` is where the variant's files are.
absl::StatusOr<SampleSetup> MakeSampleSetup(const Experiment& experiment, const Variant& variant,
                                            const Point& point, int64_t round,
                                            const std::string& directory);

// Returns the setup for `build`, which has only the variables that depend on no point.
absl::StatusOr<SampleSetup> MakeBuildSetup(const Experiment& experiment, const Variant& variant,
                                           const std::string& directory);

}  // namespace benchsieve::run
