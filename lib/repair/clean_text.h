// The last stage of repair. It holds the repaired text until the reader of the Go format takes it.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <string_view>

#include "io/spool.h"
#include "record/recorder.h"
#include "repair/lines.h"
#include "text/number/commas.h"

namespace benchsieve::repair {

// True if the reader of the Go format would make anything of the line, if only a warning.
bool IsGoFormatLine(std::string_view line);

// True for a last line that breaks off inside a benchmark's name, or right after it.
bool IsCutName(const TextLine& line);

// Holds Go text with the line numbers of the original file, and the warnings of the repairs. A
// large text goes to a temporary file. It makes two repairs itself, because they depend on all
// results: it decides what commas in numbers mean, and leaves out a last line that is cut short.
class CleanText {
 public:
  // REQUIRES: IsResult(line.text).
  void AddResult(const TextLine& line);
  // For any other line.
  void Add(const TextLine& line);
  void Warn(int64_t number, std::string_view message);
  void NoteLoggedKey(std::string_view key) { logged_keys_.emplace(key); }

  int64_t results() const { return results_; }

  // Fails if it is not certain what the commas in its numbers mean.
  absl::Status ReadInto(Recorder& recorder) const;

 private:
  void Write(int64_t number, std::string_view text);
  bool EndsInsideUnit(const TextLine& line);
  absl::Status CommaRefusal(std::string_view path) const;

  // The lines of the Go format, and two of our own: `#N` gives the number of the next line, and
  // `!text` stands for a line with a warning.
  Spool spool_;
  int64_t next_number_ = 1;
  int64_t results_ = 0;
  std::set<std::string, std::less<>> units_;
  std::set<std::string, std::less<>> logged_keys_;
  CommaSurvey commas_;
};

}  // namespace benchsieve::repair
