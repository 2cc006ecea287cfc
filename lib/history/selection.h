// Finds the stored files that an input such as `history:main...` or `history:v1..v2` stands for.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "history/store.h"

namespace benchsieve::history {

constexpr std::string_view kInputPrefix = "history:";

struct Selection {
  Store store;
  bool is_range = false;
  std::vector<StoredFile> results;  // Oldest first, as are the next two.
  // Unless it is a range: the results of the commits before, from which a gate learns the noise.
  std::vector<StoredFile> past;
  std::vector<StoredFile> pairs;
  // Those commits of `results` that are on a merged branch, and lack changes of commits before
  // them.
  std::set<std::string> side_commits;

  bool is_behind = false;  // The commit that was asked for has no results, so they end earlier.
  // Names the last commit of the main line, as in `1a2b3c4d5e, 3 commits before main`.
  std::string last_commit;
  std::string last_hash;      // Its whole hash. Its files may spell only the start.
  std::string why_empty;      // Set if there are no results.
  bool is_cut_short = false;  // A shallow clone may hide earlier commits that have results.
  std::vector<Diagnostic> warnings;
};

// `revisions` is what follows the prefix. A selection without results is no error.
absl::StatusOr<Selection> Select(const git::Repository& repository, std::string_view revisions);

}  // namespace benchsieve::history
