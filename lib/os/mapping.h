// Allocates memory with mmap, either privately or shared with child processes.
#pragma once

#include <cstddef>
#include <utility>

#include "text/status.h"

namespace benchsieve {

// Owns pages of memory, which start as zeros.
class Mapping {
 public:
  // REQUIRES: bytes > 0.
  static absl::StatusOr<Mapping> Private(size_t bytes);
  // What a forked child writes to these, its parent sees, even if the child crashes.
  static absl::StatusOr<Mapping> SharedWithChildren(size_t bytes);

  Mapping() = default;
  Mapping(Mapping&& other) noexcept { *this = std::move(other); }
  Mapping& operator=(Mapping&& other) noexcept {
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
    return *this;
  }
  ~Mapping();

  std::byte* data() const { return data_; }
  size_t size() const { return size_; }

 private:
  static absl::StatusOr<Mapping> Map(size_t bytes, int flags);

  std::byte* data_ = nullptr;
  size_t size_ = 0;
};

}  // namespace benchsieve
