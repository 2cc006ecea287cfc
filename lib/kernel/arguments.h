// Evaluates the arguments of one call at one step of the sum. This is the first stage of Resolve.
#pragma once

#include <optional>
#include <vector>

#include "kernel/plan.h"

namespace benchsieve::kernel {

// The shape in which one argument of a call uses its operand.
struct OperandUse {
  const Parameter* parameter = nullptr;
  size_t argument = 0;  // Its position in the call.
  int64_t rows = 0;
  int64_t cols = 1;
  int64_t stride = 1;                 // Between the cells of a vector.
  std::optional<int64_t> ld;          // Set if the call fixes the leading dimension.
  std::optional<size_t> ld_argument;  // The argument that passes `ld` to the kernel.

  bool is_matrix() const { return parameter->shape.size() == 2; }
  // Counts the rows, including the gaps between a strided vector's cells.
  int64_t spanned_rows() const { return rows == 0 ? 0 : 1 + (rows - 1) * stride; }
};

// Leading dimensions and the indexes of operands are still to be set.
struct EvaluatedCall {
  std::vector<Argument> arguments;
  std::vector<OperandUse> uses;
  std::optional<double> flops;
};

absl::StatusOr<EvaluatedCall> EvaluateCall(const Call& call, const expr::Map& variables);

// Builds the argument of a numeric parameter from the numbers in `parts`.
absl::StatusOr<Argument> NumbersArgument(const Parameter& parameter, const expr::List& parts);

// Like expr::NamesIn, but a misspelt name gets a hint.
expr::Names VariablesIn(const expr::Map& map);

}  // namespace benchsieve::kernel
