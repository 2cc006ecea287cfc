// Tells exactly which code a revision or the working tree stands for.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "git/repository.h"

namespace benchsieve::git {

// It ends a message about commits that a shallow clone lacks.
constexpr std::string_view kFetchHistory =
    "fetch its history with `git fetch --unshallow`, or in CI with `fetch-depth: 0` (GitHub) or "
    "`GIT_DEPTH: 0` (GitLab)";

// The start of a hash, for messages.
inline std::string Abbreviated(std::string_view hash) { return std::string(hash.substr(0, 10)); }

bool IsShallow(const Repository& repository);

// `A..B` or `A...B`. An end that is left out is empty, and git takes it for HEAD.
struct RevisionRange {
  std::string from, to;
  bool from_merge_base = false;  // It has three dots.
};

// Returns nothing if the text names a single revision.
std::optional<RevisionRange> ParseRevisionRange(std::string_view text);

// Returns the hash of the commit that `revision` names. A CI checkout often has a branch only as
// `origin/BRANCH`, so that is tried too. As for `git checkout`, `A...B` names the merge base.
absl::StatusOr<std::string> ResolveRevision(const Repository& repository,
                                            const std::string& revision);

// Returns the hashes that `git rev-list` prints for these arguments.
absl::StatusOr<std::vector<std::string>> ListCommits(const Repository& repository,
                                                     std::vector<std::string> arguments);

// Returns how many commits `commit` has gained since HEAD branched from it, or 0 if git cannot
// tell.
int64_t CommitsSinceMergeBase(const Repository& repository, const std::string& commit);

// Returns the tracked files that differ between one or two commits, as `git diff` takes them. Their
// paths start at the top of the checkout.
absl::StatusOr<std::vector<std::string>> ChangedFiles(const Repository& repository,
                                                      const std::vector<std::string>& commits);

// Lines count from 1, and both ends belong to the range.
struct LineRange {
  int first = 0;
  int last = 0;
};

// Returns the lines of the newer side that differ in one such file. Where lines were only removed,
// the range is empty, and `last` is the line before them.
absl::StatusOr<std::vector<LineRange>> ChangedLines(const Repository& repository,
                                                    const std::vector<std::string>& commits,
                                                    const std::string& file);

// Returns a text that changes whenever HEAD or a tracked file does. Saved experiments hold it.
absl::StatusOr<std::string> WorkingTreeFingerprint(const Repository& repository);

}  // namespace benchsieve::git
