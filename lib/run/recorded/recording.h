// Puts the samples of `run --record` into the history store.
#pragma once

#include <span>
#include <string>

#include "git/repository.h"
#include "run/experiment/experiment.h"
#include "run/store/journal.h"

namespace benchsieve::run {

class Recording {
 public:
  // Call it before anything is built, since a build may change tracked files. It fails unless the
  // experiment compares two revisions, and the store can take them.
  static absl::StatusOr<Recording> Prepare(const Experiment& experiment);

  // Stores the pair, and the new side as the results of its commit. A working tree with changes is
  // no commit, so then only the pair is stored. Returns what to tell the user.
  absl::StatusOr<std::string> Store(const Experiment& pinned,
                                    std::span<const Journal> journals) const;

 private:
  explicit Recording(std::string directory) : repository_(std::move(directory)) {}

  git::Repository repository_;
  std::string head_;
  bool is_dirty_ = false;
};

}  // namespace benchsieve::run
