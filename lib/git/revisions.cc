#include "git/revisions.h"

#include <zlib.h>

#include "text/diagnostic.h"

namespace benchsieve::git {

absl::StatusOr<std::string> ResolveRevision(const Repository& repository,
                                            const std::string& revision) {
  RETURN_IF_ERROR(repository.Git({"rev-parse", "--show-toplevel"}).status());
  for (const char* remote : {"", "origin/"}) {
    // This takes two calls, because `^{commit}` would become part of a search such as `:/fix`.
    const auto object =
        repository.Git({"rev-parse", "--verify", "--quiet", "--end-of-options", remote + revision});
    if (object.ok()) return repository.Git({"rev-parse", "--verify", *object + "^{commit}"});
  }
  return Error("git knows no revision %s; in a shallow clone, fetch it first", Quoted(revision));
}

absl::StatusOr<std::string> WorkingTreeFingerprint(const Repository& repository) {
  ASSIGN_OR_RETURN(const std::string commit, repository.Git({"rev-parse", "HEAD"}));
  ASSIGN_OR_RETURN(const std::string changes,
                   repository.Git({"diff-index", "--patch", "--full-index", "HEAD", "--"}));
  return absl::StrFormat(
      "%s+%08x", commit,
      crc32_z(0, reinterpret_cast<const Bytef*>(changes.data()), changes.size()));
}

}  // namespace benchsieve::git
