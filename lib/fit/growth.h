// Lists the complexity classes that a series can have, and reads and writes their names.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "text/status.h"

namespace benchsieve::fit {

// From the slowest growth to the fastest. Each also names its term in a model.
enum class Growth : uint8_t {
  kInverse,
  kConstant,
  kLog,
  kSqrt,
  kLinear,
  kLinearLog,
  kSquare,
  kCube,
  kFourth,
  kExponential,
};

struct GrowthRow {
  Growth growth;
  std::string_view name;    // `n log n`.
  std::string_view factor;  // What follows the coefficient in a formula: `*n*log2(n)`.
  double (*term)(double n);
  std::optional<Growth> lower;  // The lesser term that its models may have, besides a constant.
};

std::span<const GrowthRow> AllGrowths();

inline const GrowthRow& RowOf(Growth growth) { return AllGrowths()[static_cast<size_t>(growth)]; }

// `O(n log n)`.
std::string BigO(Growth growth);

// Reads `O(n log n)`, and also `n log n`, `O(NlgN)`, `n*log2(n)` and the like.
absl::StatusOr<Growth> ParseGrowth(std::string_view text);

}  // namespace benchsieve::fit
