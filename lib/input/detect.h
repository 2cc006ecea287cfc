// Chooses the reader for one input by its content, and runs it.
#pragma once

#include "input/read.h"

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

}  // namespace benchsieve
