// The untimed work of an experiment: checking variants out, building them, and running `prepare`
// and `cleanup`.
#pragma once

#include <string>
#include <vector>

#include "git/worktrees.h"
#include "run/measure/progress_observer.h"
#include "run/plan/plan.h"
#include "run/store/results_folder.h"

namespace benchsieve::run {

// While this file is in a folder, its variants are checked out and built for all shards. It
// holds BuiltVariants::base_failure.
constexpr std::string_view kBuiltFile = ".built";

struct BuiltVariants {
  std::vector<std::string> directories;  // They last as long as the worktrees.
  std::string base_failure;              // Why the base revision could not be built, if so.
};

// Checks each variant out and builds it. With `on_cluster`, worktrees lie in the results folder,
// which other nodes can see.
absl::StatusOr<BuiltVariants> PrepareVariants(const Plan& plan, const ResultsFolder& folder,
                                              bool on_cluster, git::Worktrees& worktrees,
                                              Supervisor& supervisor, ProgressObserver& observer);

// Calls Workload::CheckBuilt for every variant that is built, at every point.
absl::Status CheckBuiltVariants(const Plan& plan, const BuiltVariants& built,
                                Supervisor& supervisor);

// Runs `build`, `prepare` or `cleanup`, if the experiment has it. A failure is an error.
absl::Status RunStep(std::string_view name, const TextTemplate& command, const SampleSetup& setup,
                     Supervisor& supervisor, bool is_cleanup = false);

}  // namespace benchsieve::run
