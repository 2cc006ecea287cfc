#pragma once

#include <string>
#include <vector>

#include "run/process/supervisor.h"

namespace benchsieve::run {

// The repository around a folder. It changes no file, branch or index of the user's checkout.
// The supervisor must outlive it.
class Git {
 public:
  Git(std::string directory, Supervisor& supervisor)
      : directory_(std::move(directory)), supervisor_(supervisor) {}
  Git(const Git&) = delete;
  Git& operator=(const Git&) = delete;
  // Removes the worktrees that it added.
  ~Git();

  // The hash of a commit. A CI checkout often has a branch only as origin's, so that is tried too.
  absl::StatusOr<std::string> Resolve(const std::string& revision);

  // Changes whenever the commit or a tracked file of the working tree does.
  absl::StatusOr<std::string> Fingerprint();

  // Checks a commit out at `path`, which is absolute, in place of whatever a killed run left there.
  absl::Status AddWorktree(const std::string& path, const std::string& commit);

  // The folder in a worktree that stands for ours.
  absl::StatusOr<std::string> FolderIn(const std::string& worktree);

 private:
  absl::StatusOr<std::string> Call(std::vector<std::string> arguments, bool is_cleanup = false);
  void RemoveWorktree(const std::string& path);

  std::string directory_;
  Supervisor& supervisor_;
  std::vector<std::string> worktrees_;
};

}  // namespace benchsieve::run
