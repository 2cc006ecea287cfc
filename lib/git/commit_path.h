// Lists the commits between two others, for a bisection.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "git/repository.h"
#include "git/revisions.h"

namespace benchsieve::git {

// Returns hashes from `good` to `bad`, each a parent of the next, along first parents where those
// lead to `good`. If there is no such path, the error says why.
absl::StatusOr<std::vector<std::string>> PathBetween(const Repository& repository,
                                                     const std::string& good,
                                                     const std::string& bad);

// Returns such a path for each branch that a merge brings to its parent `parent`. It starts at the
// commit that the branch forked from. Any other commit has none.
absl::StatusOr<std::vector<std::vector<std::string>>> MergedBranches(const Repository& repository,
                                                                     const std::string& commit,
                                                                     const std::string& parent);

struct CommitSummary {
  std::string hash;
  std::string author;
  std::string date;  // YYYY-MM-DD.
  std::string subject;
};

absl::StatusOr<std::vector<CommitSummary>> Summarize(const Repository& repository,
                                                     const std::vector<std::string>& hashes);

}  // namespace benchsieve::git
