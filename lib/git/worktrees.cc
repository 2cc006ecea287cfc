#include "git/worktrees.h"

#include <filesystem>

#include "io/glob.h"
#include "text/strings.h"

namespace benchsieve::git {

Worktrees::~Worktrees() {
  for (const std::string& path : paths_) Remove(path);
}

absl::Status Worktrees::Add(const std::string& path, const std::string& commit) {
  Remove(path);
  paths_.push_back(path);
  const auto added = repository_.Git(
      {"worktree", "add", "--quiet", "--detach", "--force", "--force", path, commit});
  if (!added.ok() || !PathExists(path + "/.gitmodules")) return added.status();
  return repository_.Git({"-C", path, "submodule", "update", "--quiet", "--init", "--recursive"})
      .status();
}

absl::StatusOr<std::string> Worktrees::MatchingDirectory(const std::string& path) const {
  ASSIGN_OR_RETURN(std::string prefix, repository_.Git({"rev-parse", "--show-prefix"}));
  if (prefix.ends_with('/')) prefix.pop_back();
  return prefix.empty() ? path : Concat(path, '/', prefix);
}

void Worktrees::Remove(const std::string& path) const {
  // The files go first, so that git also forgets a worktree that is only half made.
  std::error_code ignored;
  std::filesystem::remove_all(path, ignored);
  repository_.Git({"worktree", "remove", "--force", "--force", path}, {.is_cleanup = true})
      .IgnoreError();
  std::filesystem::remove(std::filesystem::path(path).parent_path(), ignored);
}

}  // namespace benchsieve::git
