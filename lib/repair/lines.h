// The interface between the stages of repair. Each stage takes lines, and gives lines to the next.
#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

#include "io/source.h"

namespace benchsieve::repair {

struct TextLine {
  std::string_view text;      // Without its line end; valid during the call that is given it.
  int64_t number = 0;         // In the file.
  bool unterminated = false;  // No line end follows, so it may be cut short.
  bool overwritten = false;   // A lone CR follows, in a file with LFs.
  bool redrawn = false;       // It follows such a CR.

  TextLine With(std::string_view other_text) const {
    TextLine line = *this;
    line.text = other_text;
    return line;
  }
};

class LineSink {
 public:
  virtual ~LineSink() = default;

  virtual void Add(const TextLine& line) = 0;
  // The text has ended: pass on what is held back. Another text may follow.
  virtual void Flush() = 0;
};

// Gives each line of `source`, from its start, to `take`. Fails on a line that is past the limit or
// in another encoding.
absl::Status ForEachLine(Source& source, std::string_view path,
                         const std::function<void(const TextLine&)>& take);

}  // namespace benchsieve::repair
