#pragma once

#include "io/block_reader.h"
#include "io/source.h"
#include "record/recorder.h"

namespace benchsieve {

// Reads the Go benchmark format in one pass, with memory for one block. A malformed line is a
// warning; only a failed read or a line past the limit is an error.
absl::Status ReadBenchFormat(Source& source, Recorder& recorder,
                             size_t block_size = BlockReader::kUsualSize);

}  // namespace benchsieve
