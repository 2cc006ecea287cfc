// The first stage of Resolve: the values of one call's arguments at one step.
#pragma once

#include <optional>
#include <vector>

#include "kernel/plan.h"

namespace benchsieve::kernel {

// What one argument asks of its operand.
struct Use {
  const Parameter* parameter = nullptr;
  size_t argument = 0;  // Its position in the call.
  int64_t rows = 0;
  int64_t cols = 1;
  int64_t stride = 1;                 // Between the cells of a vector.
  std::optional<int64_t> ld;          // If the call gives it, or the kernel cannot be told one.
  std::optional<size_t> ld_argument;  // The position of the argument that tells it.

  bool is_matrix() const { return parameter->shape.size() == 2; }
  // The rows, with the gaps of a vector.
  int64_t reach() const { return rows == 0 ? 0 : 1 + (rows - 1) * stride; }
};

// Leading dimensions and the indexes of operands are still to be set.
struct EvaluatedCall {
  std::vector<Argument> arguments;
  std::vector<Use> uses;
  std::optional<double> flops;
};

absl::StatusOr<EvaluatedCall> EvaluateCall(const Call& call, const expr::Map& variables);

// The argument for a parameter that takes `parts`.
absl::StatusOr<Argument> NumbersArgument(const Parameter& parameter, const expr::List& parts);

// Like expr::NamesIn, but a misspelt name gets a hint.
expr::Names VariablesIn(const expr::Map& map);

}  // namespace benchsieve::kernel
