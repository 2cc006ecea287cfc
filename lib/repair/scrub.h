// Removes the escapes and stray characters that terminals, editors and web pages leave in a line.
#pragma once

#include <string>
#include <string_view>

#include "repair/lines.h"

namespace benchsieve::repair {

// `line` without terminal escapes, leading byte order marks and NULs, and trailing CRs.
// The result points into `line` or `storage`.
std::string_view Scrubbed(std::string_view line, std::string& storage);

// False if a Scrubber would pass `line` on as it is, and it has no NUL.
bool NeedsScrubbing(std::string_view line);

// Scrubs lines, ends them at lone CRs, and makes spaces of the no-break spaces in a key's line.
class Scrubber final : public LineSink {
 public:
  explicit Scrubber(LineSink& next) : next_(next) {}

  void Add(const TextLine& line) override;
  void Flush() override { next_.Flush(); }

 private:
  void Pass(TextLine line);

  LineSink& next_;
  std::string storage_;
};

// Gives all of `source` to `sink` through a Scrubber, and flushes it.
absl::Status ScrubInto(Source& source, std::string_view path, LineSink& sink);

// Scrubs each line of a whole text, for the readers of other formats. Line numbers stay, but in a
// text with no LF each CR becomes one. No-break spaces become spaces, except between digits.
absl::StatusOr<std::string> ScrubText(std::string text, std::string_view path);

}  // namespace benchsieve::repair
