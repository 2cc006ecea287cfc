// Exchanges one ref with a remote, and knows where the remote's host shows a commit.
#pragma once

#include <string>
#include <string_view>

#include "git/repository.h"

namespace benchsieve::git {

// Returns what the remote's ref with this full name points at, or an empty text if it has none.
absl::StatusOr<std::string> ReadRemoteRef(const Repository& repository, const std::string& remote,
                                          const std::string& ref);

// Fetches the objects of that ref, and changes no ref here.
absl::Status FetchObjects(const Repository& repository, const std::string& remote,
                          const std::string& ref);

// Moves the remote's ref forward to `commit`. It never forces.
absl::Status PushCommit(const Repository& repository, const std::string& remote,
                        const std::string& commit, const std::string& ref);

// Returns the address to which a commit's hash is added to see it in a browser, such as
// `https://example.org/team/shop/commit/`. It never holds the credentials of `remote_url`, and is
// empty if that names no host.
std::string CommitPageOf(std::string_view remote_url);

// The same for the repository's `origin`, or else its first remote.
std::string CommitPageOf(const Repository& repository);

}  // namespace benchsieve::git
