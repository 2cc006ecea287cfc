// Checks commits out beside the user's checkout, whose files, branch, index and configuration stay
// as they are.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "git/repository.h"
#include "git/run_folder.h"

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

  // Does the same in a private folder outside the checkout, and returns the worktree's top. All
  // such paths of one object have the same length. If the project's manifests name its siblings, as
  // with `replace ../x` in go.mod, links make those paths lead where they do from the checkout.
  absl::StatusOr<std::string> AddOutside(const std::string& commit);

  // Is like AddOutside, for the user's files as they are now, without those that git ignores.
  absl::StatusOr<std::string> AddCopyOfWorkingTree();

  // Checks another commit out in the worktree at `path`. What git does not track stays, so that the
  // next build is incremental, unless `afresh` is set.
  absl::Status Move(const std::string& path, const std::string& commit, bool afresh);

  // Returns an empty folder that lasts as long as the worktrees. It needs no repository.
  absl::StatusOr<std::string> NewScratchFolder();

  // Returns a path whose files stay for later runs, and that no other run uses meanwhile.
  // REQUIRES: a scratch folder has been made.
  std::string KeptFolder(std::string_view name) const;

  // Returns the directory in the worktree at `path` that matches the repository's own directory.
  absl::StatusOr<std::string> MatchingDirectory(const std::string& path) const;

 private:
  // In these, `source` is the top of the user's checkout, or of a submodule in it.
  struct Worktree {
    std::string source;
    std::string path;
  };

  absl::Status Register(const Worktree& worktree, const std::string& commit, bool checks_out);
  absl::Status CheckOut(const Worktree& worktree, const std::string& commit);
  absl::Status Copy(const Worktree& worktree);
  absl::StatusOr<Worktree> NewPlaceOutside();
  void LinkSurroundings(const Worktree& worktree) const;
  void Remove(const Worktree& worktree) const;
  void ClearRunFolder(const std::string& path) const;

  const Repository& repository_;
  std::vector<Worktree> worktrees_;
  std::optional<RunFolder> folder_;
  int scratch_folders_ = 0;
};

}  // namespace benchsieve::git
