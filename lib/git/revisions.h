// Tells exactly which code a revision or the working tree stands for.
#pragma once

#include <string>

#include "git/repository.h"

namespace benchsieve::git {

// Returns the hash of the commit that `revision` names. A CI checkout often has a branch only as
// `origin/BRANCH`, so that is tried too.
absl::StatusOr<std::string> ResolveRevision(const Repository& repository,
                                            const std::string& revision);

// Returns a text that changes whenever HEAD or a tracked file does. Saved experiments hold it.
absl::StatusOr<std::string> WorkingTreeFingerprint(const Repository& repository);

}  // namespace benchsieve::git
