// Turns asv's results into one pool whose files are in the order of their commits.
#pragma once

#include <vector>

#include "input/arguments.h"

namespace benchsieve {

// If `pool` is a results folder of asv, or several files of one, returns its result files, oldest
// commit first. It returns any other pool as it is.
absl::StatusOr<InputPool> ArrangeIfAsv(InputPool pool);

// For a command whose arguments are one history. If they are asv's files in the order of their
// hashes, as a shell expands a pattern, returns them as one such pool. Any other order is kept.
absl::StatusOr<std::vector<InputPool>> JoinIfAsvFiles(std::vector<InputPool> pools);

}  // namespace benchsieve
