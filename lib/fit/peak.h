// Reads the most that a machine can do in some unit, such as its peak Gflop/s.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "text/status.h"

namespace benchsieve::fit {

struct Peak {
  std::string unit;  // As the user wrote it.
  double value = 0;
};

// Reads `UNIT=VALUE`, such as `Gflop/s=48` or `B/s=200G`.
absl::StatusOr<Peak> ParsePeak(std::string_view text);

// The last of `peaks` that can be converted to `unit`, in that unit.
std::optional<double> PeakIn(std::string_view unit, std::span<const Peak> peaks);

}  // namespace benchsieve::fit
