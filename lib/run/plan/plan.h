// Checks every variant of an experiment at every point before anything runs, so that a mistake does
// not show up only after an hour of measuring.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "run/workloads/workload.h"

namespace benchsieve::run {

// An experiment that has passed those checks, with its points and its workload.
struct Plan {
  // If `description` is not null, it gets the calls at every point, for `--check`.
  static absl::StatusOr<std::unique_ptr<Plan>> Make(Experiment experiment, Warnings& warnings,
                                                    std::string* description);

  absl::StatusOr<SampleSetup> SetupAt(size_t variant, size_t point, int64_t round,
                                      const std::string& directory) const;

  // Returns a phrase such as `Sort/n=8 of the variant gzip`.
  std::string Describe(size_t variant, size_t point) const;

  // Adds the variant and the point to an error.
  absl::Status At(size_t variant, size_t point, const absl::Status& status) const;

  Experiment experiment;
  std::vector<Point> points;
  std::unique_ptr<Workload> workload;
  std::string name;
  std::vector<std::string> counters;  // The counters that this machine has.
};

}  // namespace benchsieve::run
