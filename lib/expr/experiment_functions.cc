#include "expr/experiment_functions.h"

#include <cmath>

#include "expr/operators.h"
#include "text/diagnostic.h"
#include "text/escape/shell.h"

namespace benchsieve::expr {
namespace {

// The built-in function takes one list.
absl::StatusOr<Value> OfSeveral(std::string_view name, Arguments arguments) {
  const Value list =
      arguments.size() == 1 ? arguments[0] : List(arguments.begin(), arguments.end());
  return FindByName(BuiltInFunctions(), name)->call({&list, 1});
}

// Whole for a power of two, so that it can be a size.
absl::StatusOr<Value> Log2(Arguments arguments) {
  ASSIGN_OR_RETURN(const Value number, ToNumber(arguments[0]));
  const double log = std::log2(number.number());
  if (std::isfinite(log) && log == std::floor(log)) return Value(static_cast<int64_t>(log));
  return Finite(log);
}

constexpr Function kExperimentFunctions[] = {
    {"min", 1, 100, [](Arguments x) { return OfSeveral("min", x); }},
    {"max", 1, 100, [](Arguments x) { return OfSeveral("max", x); }},
    {"log2", 1, 1, Log2, /*item_by_item=*/true},
    {"if", 3, 3, [](Arguments x) -> absl::StatusOr<Value> { return x[IsTrue(x[0]) ? 1 : 2]; }},
    {"quote", 1, 1,
     [](Arguments x) -> absl::StatusOr<Value> { return Value(ShellWord(ToText(x[0]))); }},
};

}  // namespace

std::span<const Function> ExperimentFunctions() { return kExperimentFunctions; }

}  // namespace benchsieve::expr
