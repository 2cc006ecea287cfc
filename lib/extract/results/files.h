// Finds the files that the keys of a spec name, and reads from each the value for each key.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "extract/spec/key.h"

namespace benchsieve::extract {

// The files of one run of a test.
struct RunFiles {
  std::string log;  // `-` is standard input. May be empty if no key reads it.
  // The base of globs, and where commands run. If it is empty, the folder of the log.
  std::string directory;
  // If set, the bytes of the log, which `log` then only names.
  std::optional<std::string_view> log_text;

  std::string Directory() const;
};

struct SearchedFile {
  std::string path;  // For a glob without files, the glob.
  std::string name;  // The NAME in `per_file.NAME`.
  bool exists = true;
  FileOutcome outcome;
};

// Returns the files of each key, in order. Each file is read once, however many keys and paths lead
// to it. It is an error if the log cannot be read; any other unreadable file gives a failed
// outcome.
absl::StatusOr<std::vector<std::vector<SearchedFile>>> ReadFiles(std::span<const Key> keys,
                                                                 const RunFiles& run);

bool ReadsLog(std::span<const Key> keys);

}  // namespace benchsieve::extract
