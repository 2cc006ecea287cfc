// The untimed work of an experiment: checking variants out, building them, and running `prepare`
// and `cleanup`.
#pragma once

#include <string>
#include <vector>

#include "git/worktrees.h"
#include "run/measure/progress_observer.h"
#include "run/store/results_folder.h"

namespace benchsieve::run {

// While this file is in a folder, its variants are checked out and built for all shards.
constexpr std::string_view kBuiltFile = ".built";

// Checks each variant out and builds it. Returns the directory of each, which lasts as long as
// `worktrees`.
absl::StatusOr<std::vector<std::string>> PrepareVariants(const Plan& plan,
                                                         const ResultsFolder& folder, bool is_shard,
                                                         git::Worktrees& worktrees,
                                                         Supervisor& supervisor,
                                                         ProgressObserver& observer);

// Calls Workload::CheckBuilt for every variant at every point.
absl::Status CheckBuiltVariants(const Plan& plan, const std::vector<std::string>& directories,
                                Supervisor& supervisor);

// Runs `build`, `prepare` or `cleanup`, if the experiment has it. A failure is an error.
absl::Status RunStep(std::string_view name, const TextTemplate& command, const SampleSetup& setup,
                     Supervisor& supervisor, bool is_cleanup = false);

}  // namespace benchsieve::run
