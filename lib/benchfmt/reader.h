// Reads the Go benchmark format. Blocks are parsed in parallel, and recorded in order.
#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

#include "io/block_reader.h"
#include "io/source.h"
#include "record/recorder.h"

namespace benchsieve {

// A line of text, without its line end.
struct Line {
  std::string_view text;
  int64_t number = 0;
  bool unterminated = false;  // No line end follows, so it may be cut short.
};

// Takes the place of RecordLine for each line that is not empty and no usual result (see Batch). It
// returns false to stop the reading. If it changes the line's number, later lines count on from it.
using LineHandler = std::function<bool(Line& line)>;

// Reads the Go benchmark format in one pass, with memory for one block on each thread. The
// recorder and the handler are called in order, by one thread at a time. A malformed line is a
// warning; only a failed read or a line past the limit is an error.
absl::Status ReadBenchFormat(Source& source, Recorder& recorder,
                             size_t block_size = BlockReader::kUsualSize);

absl::Status ReadBenchFormat(Source& source, Recorder& recorder, const LineHandler& handler,
                             size_t block_size = BlockReader::kUsualSize);

}  // namespace benchsieve
