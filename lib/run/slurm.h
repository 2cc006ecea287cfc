#pragma once

#include "run/workspace.h"

namespace benchsieve::run {

// Runs the experiment in `folder`, whose variants are built, as an array of Slurm tasks with one
// shard each, and waits for them. After an interruption it cancels them.
// Returns whether all tasks succeeded.
absl::StatusOr<bool> RunOnSlurm(const Plan& plan, const Folder& folder, bool keep_going,
                                Supervisor& supervisor, Observer& observer);

}  // namespace benchsieve::run
