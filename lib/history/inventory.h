// What a store holds, commit by commit, for `history list`.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "history/store.h"

namespace benchsieve::history {

struct StoredCommit {
  std::string hash;
  std::optional<std::string> subject;  // If git has the commit.
  bool is_ancestor = false;            // Of HEAD, or HEAD itself.
  std::set<std::string> machines;
  size_t benchmarks = 0;
  size_t samples = 0;
  size_t failures = 0;
  size_t pairs = 0;
  size_t acceptances = 0;
};

struct Inventory {
  // HEAD's ancestors come last and oldest first, so that the newest end a long listing.
  std::vector<StoredCommit> commits;
  size_t files = 0;
  size_t text_bytes = 0;
  int64_t disk_bytes = 0;  // As git has compressed them, with its trees and commits.
};

// It reads every file, and so warns of each damaged one.
absl::StatusOr<Inventory> TakeInventory(const Store& store, Warnings& warnings);

}  // namespace benchsieve::history
