#pragma once

#include <memory>
#include <string>
#include <vector>

#include "run/workloads/workload.h"

namespace benchsieve::run {

// An experiment in which nothing is wrong that can be found without running anything.
struct Plan {
  // `description`, if it is not null, gets every point's calls, for `--check`.
  static absl::StatusOr<std::unique_ptr<Plan>> Make(Experiment experiment, Warnings& warnings,
                                                    std::string* description);

  absl::StatusOr<SampleSetup> SetupAt(size_t variant, size_t point, int64_t round,
                                      const std::string& directory) const;

  // `Sort/n=8 of the variant gzip`.
  std::string Describe(size_t variant, size_t point) const;

  // Adds the variant and the point to an error.
  absl::Status At(size_t variant, size_t point, const absl::Status& status) const;

  Experiment experiment;
  std::vector<Point> points;
  std::unique_ptr<Workload> workload;
  std::string name;
  std::vector<std::string> counters;  // Those that this machine has.
};

}  // namespace benchsieve::run
