// Chooses the reader for one input by its content, and runs it.
#pragma once

#include <optional>
#include <string>

#include "input/read.h"
#include "repair/repair.h"

namespace benchsieve {

// Reads `source`, which is already unpacked and decoded, in the first of these formats that fits:
//
//   1. a format that `convert` writes, which names itself in its first bytes;
//   2. Go's text with a result at the start of a line, or `go test -json`;
//   3. the output of another harness;
//   4. Go's text behind the prefixes of a log;
//   5. a table with a header.
//
// If none fits, it records only the failures and `Unit` lines of Go's format.
absl::Status ReadSource(Source& source, const ReadOptions& options, Recorder& recorder);

// An input that has been read as far as that can be done without a recorder.
struct ParsedSource {
  std::optional<formats::FoundResults> found;
  repair::RepairedInput go;  // What counts if no other format was found.

  absl::Status RecordInto(const ReadOptions& options, Recorder& recorder) const;
};

// The first half of ReadSource, which may run on any thread. It returns nothing for the formats
// whose readers record as they go: those of `convert`, and Go's text with a plain result.
absl::StatusOr<std::optional<ParsedSource>> ParseIfHeldWhole(Source& source,
                                                             const std::string& path,
                                                             const ReadOptions& options);

}  // namespace benchsieve
