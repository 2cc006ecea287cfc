// The second stage of Resolve: where in an operand's memory each of its copies lies.
#pragma once

#include <optional>
#include <span>

#include "kernel/plan.h"

namespace benchsieve::kernel {

// What all calls of one step ask of an operand.
struct Demand {
  int64_t rows = 0;
  int64_t cols = 1;
  std::optional<int64_t> ld;      // Nothing if any will do.
  std::optional<int64_t> offset;  // Nothing keeps copies aligned.
};

// Sets the views, the ring and the cells of `operand`, from one demand for each step.
absl::Status LayOut(std::span<const Demand> demands, const OperandSettings& settings,
                    const Capacity& capacity, Operand& operand);

}  // namespace benchsieve::kernel
