#pragma once

#include <cstdint>

namespace benchsieve::kernel {

// What the layout of operands depends on.
struct Capacity {
  int64_t cache_bytes = 0;  // Of the largest cache.
  int64_t memory_bytes = 0;
};

Capacity MachineCapacity();

}  // namespace benchsieve::kernel
