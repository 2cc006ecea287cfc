// Appends to a file in such a way that a full disk does not leave half a line in it.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace benchsieve {

// Writes to a descriptor that someone else closes. If a write fails at the end of a regular file,
// everything since the last call of Keep is cut off again, so that nobody reads half a number as a
// result. A file that others have written to in between is left as it is.
class Appender {
 public:
  explicit Appender(int fd) : fd_(fd) {}

  // Writes all of `bytes`, or returns false with errno set.
  bool Write(std::string_view bytes);

  void Keep() {
    start_.reset();
    written_ = 0;
  }

 private:
  void TakeBack() const;

  int fd_;
  std::optional<int64_t> start_;  // The file's size before the first write; -1 for a pipe.
  int64_t written_ = 0;
};

}  // namespace benchsieve
