// Decides for which commits new results are stored: what `history add` and `history import` do.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "history/commit_texts.h"
#include "history/store.h"

namespace benchsieve::history {

// All texts go to the commit that `revision` names, or else to HEAD. It warns if they may not be
// HEAD's, and refuses texts of several commits. REQUIRES: there is a text.
absl::StatusOr<std::vector<NewFile>> FilesForOneCommit(const git::Repository& repository,
                                                       const std::optional<std::string>& revision,
                                                       std::vector<CommitTexts::Text> texts,
                                                       Warnings& warnings);

// Each text goes to the commit that it names. A hash that git does not know is stored too, with a
// warning, since another clone may have that commit.
absl::StatusOr<std::vector<NewFile>> FilesForOwnCommits(const git::Repository& repository,
                                                        std::vector<CommitTexts::Text> texts,
                                                        Warnings& warnings);

// True if a tracked file differs from HEAD.
absl::StatusOr<bool> HasUncommittedChanges(const git::Repository& repository);

}  // namespace benchsieve::history
