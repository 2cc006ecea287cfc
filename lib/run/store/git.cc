#include "run/store/git.h"

#include <zlib.h>

#include <filesystem>

#include "io/glob.h"
#include "text/diagnostic.h"
#include "text/strings.h"

namespace benchsieve::run {

Git::~Git() {
  for (const std::string& path : worktrees_) RemoveWorktree(path);
}

absl::StatusOr<std::string> Git::Call(std::vector<std::string> arguments, bool is_cleanup) {
  const std::string what = Join(arguments, " ");
  // A hook that calls us sets the variables, and they would turn a checkout on the user's own
  // index.
  arguments.insert(
      arguments.begin(),
      {"env", "-u", "GIT_INDEX_FILE", "-u", "GIT_DIR", "-u", "GIT_WORK_TREE",
       "GIT_OPTIONAL_LOCKS=0", "GIT_TERMINAL_PROMPT=0", "git", "-c", "core.hooksPath=/dev/null"});
  const Job job = {.directory = directory_,
                   .out = Job::Stream::kKeep,
                   .is_cleanup = is_cleanup,
                   .is_user_command = false};
  ASSIGN_OR_RETURN(JobResult result, supervisor_.RunProgram(job, arguments));
  if (!result.succeeded())
    return Error("`git %s` %s%s", what, result.Describe(), result.LastLines());
  if (result.out.ends_with('\n')) result.out.pop_back();
  return result.out;
}

absl::StatusOr<std::string> Git::Resolve(const std::string& revision) {
  RETURN_IF_ERROR(Call({"rev-parse", "--show-toplevel"}).status());
  for (const char* remote : {"", "origin/"}) {
    // In two steps, because a suffix would become part of a search such as `:/fix`.
    const auto object =
        Call({"rev-parse", "--verify", "--quiet", "--end-of-options", remote + revision});
    if (object.ok()) return Call({"rev-parse", "--verify", *object + "^{commit}"});
  }
  return Error("git knows no revision %s; in a shallow clone, fetch it first", Quoted(revision));
}

absl::StatusOr<std::string> Git::Fingerprint() {
  ASSIGN_OR_RETURN(const std::string commit, Call({"rev-parse", "HEAD"}));
  ASSIGN_OR_RETURN(const std::string changes,
                   Call({"diff-index", "--patch", "--full-index", "HEAD", "--"}));
  return absl::StrFormat(
      "%s+%08x", commit,
      crc32_z(0, reinterpret_cast<const Bytef*>(changes.data()), changes.size()));
}

absl::Status Git::AddWorktree(const std::string& path, const std::string& commit) {
  RemoveWorktree(path);
  worktrees_.push_back(path);
  RETURN_IF_ERROR(
      Call({"worktree", "add", "--quiet", "--detach", "--force", "--force", path, commit})
          .status());
  if (!PathExists(path + "/.gitmodules")) return absl::OkStatus();
  return Call({"-C", path, "submodule", "update", "--quiet", "--init", "--recursive"}).status();
}

absl::StatusOr<std::string> Git::FolderIn(const std::string& worktree) {
  ASSIGN_OR_RETURN(std::string prefix, Call({"rev-parse", "--show-prefix"}));
  if (prefix.ends_with('/')) prefix.pop_back();
  return prefix.empty() ? worktree : Concat(worktree, '/', prefix);
}

void Git::RemoveWorktree(const std::string& path) {
  // With its files gone first, git also forgets a worktree that is only half made.
  std::error_code ignored;
  std::filesystem::remove_all(path, ignored);
  Call({"worktree", "remove", "--force", "--force", path}, /*is_cleanup=*/true).IgnoreError();
  std::filesystem::remove(std::filesystem::path(path).parent_path(), ignored);
}

}  // namespace benchsieve::run
