#include "os/mapping.h"

#include <sys/mman.h>

#include "io/descriptor.h"

namespace benchsieve {

absl::StatusOr<Mapping> Mapping::Private(size_t bytes) { return Map(bytes, MAP_PRIVATE); }

absl::StatusOr<Mapping> Mapping::SharedWithChildren(size_t bytes) { return Map(bytes, MAP_SHARED); }

Mapping::~Mapping() {
  if (data_ != nullptr) munmap(data_, size_);
}

absl::StatusOr<Mapping> Mapping::Map(size_t bytes, int flags) {
  void* const pages = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, flags | MAP_ANONYMOUS, -1, 0);
  if (pages == MAP_FAILED) return ErrnoError(absl::StrFormat("%d bytes", bytes), "allocate");
  Mapping mapping;
  mapping.data_ = static_cast<std::byte*>(pages);
  mapping.size_ = bytes;
  return mapping;
}

}  // namespace benchsieve
