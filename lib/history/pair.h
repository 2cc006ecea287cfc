// The file that `run --record` stores: both sides of one comparison, measured together.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "history/store.h"

namespace benchsieve::history {

struct StoredPair {
  std::string_view base_commit;
  bool is_dirty = false;  // The new side had changes that were not committed.
  // Each is whole in the Go format.
  std::string_view base_text;
  std::string_view new_text;
};

NewFile PairFile(std::string commit, const StoredPair& pair);

// The result points into `text`. Returns nothing if that is no such file.
std::optional<StoredPair> ParsePair(std::string_view text);

}  // namespace benchsieve::history
