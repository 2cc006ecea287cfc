// The table of functions that expressions can call, such as `sum` and `round`.
#pragma once

#include <span>
#include <string_view>

#include "expr/value.h"
#include "text/status.h"

namespace benchsieve::expr {

using Arguments = std::span<const Value>;

// No expression makes a larger value, so that a few lines cannot fill the memory.
constexpr size_t kMaxValueBytes = size_t{512} << 20;

struct Function {
  std::string_view name;
  size_t least_arguments = 1;
  size_t most_arguments = 1;
  // The function's name is put in front of an error's message.
  absl::StatusOr<Value> (*call)(Arguments) = nullptr;
  // If the first argument is a list, the function is called for each of its items.
  bool item_by_item = false;
};

std::span<const Function> BuiltInFunctions();

// Experiments add `min` and `max` of several values, `log2`, `if(c, a, b)`, and `quote`, which
// makes a value one word of the shell.
std::span<const Function> ExperimentFunctions();

}  // namespace benchsieve::expr
