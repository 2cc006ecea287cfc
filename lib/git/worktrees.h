// Checks commits out beside the user's checkout, whose files, branch and index stay as they are.
#pragma once

#include <string>
#include <vector>

#include "git/repository.h"

namespace benchsieve::git {

// Owns temporary worktrees, and removes them when it is destroyed. The repository must outlive it.
class Worktrees {
 public:
  explicit Worktrees(const Repository& repository) : repository_(repository) {}
  Worktrees(const Worktrees&) = delete;
  Worktrees& operator=(const Worktrees&) = delete;
  ~Worktrees();

  // Checks a commit out with its submodules. It replaces whatever a killed run left at `path`,
  // which must be absolute.
  absl::Status Add(const std::string& path, const std::string& commit);

  // Returns the directory in the worktree at `path` that matches the repository's own directory.
  absl::StatusOr<std::string> MatchingDirectory(const std::string& path) const;

 private:
  void Remove(const std::string& path) const;

  const Repository& repository_;
  std::vector<std::string> paths_;
};

}  // namespace benchsieve::git
