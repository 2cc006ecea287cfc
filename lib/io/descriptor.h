// Wraps POSIX file descriptors: it closes them, and retries interrupted reads and writes.
#pragma once

#include <span>
#include <string_view>
#include <utility>

#include "text/status.h"

namespace benchsieve {

// Owns a file descriptor.
class Descriptor {
 public:
  explicit Descriptor(int fd = -1) : fd_(fd) {}
  Descriptor(Descriptor&& other) noexcept : fd_(std::exchange(other.fd_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(fd_, other.fd_);
    return *this;
  }
  ~Descriptor();

  int get() const { return fd_; }
  bool is_open() const { return fd_ >= 0; }

 private:
  int fd_;
};

// Returns the error `WHAT: cannot ACTION: ` followed by the text for errno.
absl::Status ErrnoError(std::string_view what, std::string_view action);

// Writes all of `bytes`, or returns false with errno set.
bool WriteAll(int fd, std::string_view bytes);

// read(2), tried again after a signal and waiting if the descriptor does not block.
ptrdiff_t ReadSome(int fd, std::span<char> buffer);

}  // namespace benchsieve
