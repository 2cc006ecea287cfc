// Finds each benchmark's parameter, which is the size n that its cost depends on.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "text/status.h"

namespace benchsieve::fit {

// One benchmark at one size.
struct BenchmarkCase {
  std::string_view pkg;
  std::string_view name;
  // For each key that the user named, its value in the configuration, or an empty text.
  std::vector<std::string_view> settings;
};

struct Parameter {
  std::string name;  // A key, or the position of a bare number.
  bool is_duration = false;
  bool is_setting = false;
};

struct SweepPoint {
  std::string series;  // The name, with `*` for the parameter.
  Parameter parameter;
  double n = 0;
  // The first of the benchmarks whose names differ from this one only in numbers.
  size_t family = 0;
};

// Returns the series and the size of each benchmark, or nothing for one that has no parameter. It
// fails if none has one. The parameter is the first of `keys` that a benchmark has. Without keys it
// is the one numeric part of the name that varies, and it is an error if several do.
absl::StatusOr<std::vector<std::optional<SweepPoint>>> FindParameters(
    std::span<const BenchmarkCase> benchmarks, std::span<const std::string> keys);

// Returns a hint that starts with `; ` and names the flag that would fit these benchmarks, if at
// least `least_sizes` of them differ only in a number inside a part, as in `Hash/size-64`.
// Otherwise it is empty.
std::string SkippedSweepHint(std::span<const std::string_view> names, size_t least_sizes);

}  // namespace benchsieve::fit
