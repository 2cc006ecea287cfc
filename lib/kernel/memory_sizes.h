// Finds the sizes of this machine's cache and memory, on which the layout of operands depends.
#pragma once

#include <cstdint>

namespace benchsieve::kernel {

struct MemorySizes {
  int64_t cache_bytes = 0;  // The size of the largest cache.
  int64_t memory_bytes = 0;
};

MemorySizes MachineMemorySizes();

}  // namespace benchsieve::kernel
