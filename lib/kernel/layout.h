// Decides where each copy of an operand lies in its memory. This is the second stage of Resolve.
#pragma once

#include <optional>
#include <span>

#include "kernel/plan.h"

namespace benchsieve::kernel {

// The shape that an operand must have to serve all calls of one step.
struct RequiredShape {
  int64_t rows = 0;
  int64_t cols = 1;
  std::optional<int64_t> ld;      // Unset if any leading dimension will do.
  std::optional<int64_t> offset;  // If it is unset, the copies are aligned.
};

// Sets the views, the ring and the cells of `operand`, given the shape that each step requires.
absl::Status LayOut(std::span<const RequiredShape> shapes, const OperandSettings& settings,
                    const MemorySizes& sizes, Operand& operand);

}  // namespace benchsieve::kernel
