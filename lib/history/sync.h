// Merges the store with that of a remote. The result has every file of both.
#pragma once

#include <string>

#include "git/repository.h"
#include "text/diagnostic.h"

namespace benchsieve::history {

// Counts of files.
struct SyncCounts {
  size_t received = 0;
  size_t sent = 0;
  bool remote_had_store = false;
};

absl::StatusOr<SyncCounts> Pull(const git::Repository& repository, const std::string& remote,
                                Warnings& warnings);

// Pulls first, and again whenever another push has come in between.
absl::StatusOr<SyncCounts> Push(const git::Repository& repository, const std::string& remote,
                                Warnings& warnings);

}  // namespace benchsieve::history
