// Reads and writes blobs, trees and refs directly. Nothing here touches the user's index, working
// tree or branches, and all of it works where git has no user name.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "git/repository.h"

namespace benchsieve::git {

struct TreeEntry {
  std::string path;
  std::string id;  // Of the object.
  std::string mode = "100644";
};

// Returns the object that the ref with this full name points at, or an empty text.
absl::StatusOr<std::string> ReadRef(const Repository& repository, const std::string& ref);

// Points `ref` at `to` if it still points at `from`, which is empty for a ref that does not exist.
// Returns false if another process has moved it meanwhile.
absl::StatusOr<bool> MoveRef(const Repository& repository, const std::string& ref,
                             const std::string& from, const std::string& to);

// Returns all files of a commit, without reading them.
absl::StatusOr<std::vector<TreeEntry>> ListFiles(const Repository& repository,
                                                 const std::string& commit);

// Returns the bytes of each blob, or nothing for one that is missing or corrupt.
absl::StatusOr<std::vector<std::optional<std::string>>> ReadBlobs(const Repository& repository,
                                                                  std::span<const std::string> ids);

// Stores each text as a blob, and returns their ids.
absl::StatusOr<std::vector<std::string>> WriteBlobs(const Repository& repository,
                                                    std::span<const std::string_view> texts);

// Makes a commit that has the files of `parent`, which may be empty, with `files` put over them.
// Returns its id. No ref points at it yet.
absl::StatusOr<std::string> CommitFiles(const Repository& repository, const std::string& parent,
                                        std::span<const TreeEntry> files,
                                        const std::string& message);

}  // namespace benchsieve::git
