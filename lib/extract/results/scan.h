// Runs the parsers of many keys over one file, in a single pass.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "extract/search/log_text.h"
#include "extract/spec/key.h"
#include "io/source.h"

namespace benchsieve::extract {

struct ScanOptions {
  LogText::Options text;
  // If set, reading stops once every key has its value. That is unsafe for a pipe, whose writer
  // would get SIGPIPE.
  bool may_stop_early = false;
  // Building a LineFilter takes longer than trying every line of this much text, and a cluster has
  // thousands of such short logs.
  size_t unfiltered_bytes = 4096;
};

// Reads a file once for all `keys`, whose parsers read lines, and gives an outcome for each.
// Memory follows the values that are kept. `path` is for messages.
absl::StatusOr<std::vector<FileOutcome>> Scan(Source& source, std::string_view path,
                                              std::span<const Key* const> keys,
                                              const ScanOptions& options);

}  // namespace benchsieve::extract
