// Takes a log of a CI system or of containers apart, for the readers of other harnesses. Their
// names may be any text, so a prefix cannot be found from the results as Go's is. It is known by
// its shape instead.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace benchsieve::repair {

// What one step, service or pod printed. The lines with no such name in front are a stream too.
struct LogStream {
  std::string prefix;            // Of its first line.
  std::string text;              // Its lines without their prefixes, each with a line feed.
  std::vector<int64_t> numbers;  // Of those lines in the file, ascending.
};

// Returns the streams in the order in which they begin, or none if `text` has no prefixes.
// REQUIRES: `text` is scrubbed.
std::vector<LogStream> SplitLog(std::string_view text);

}  // namespace benchsieve::repair
