// Measures an experiment on a cluster, through the Slurm scheduler.
#pragma once

#include "run/measure/variant_builds.h"

namespace benchsieve::run {

// Runs the experiment in `folder`, whose variants are built, as an array of Slurm tasks with one
// shard each, and waits for them. After an interruption it cancels them.
// Returns whether all tasks succeeded. REQUIRES: the folder has kBuiltFile.
absl::StatusOr<bool> RunOnSlurm(const Plan& plan, const ResultsFolder& folder, bool keep_going,
                                Supervisor& supervisor, ProgressObserver& observer);

}  // namespace benchsieve::run
