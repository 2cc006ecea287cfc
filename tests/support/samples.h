#pragma once

#include <string>

#include "absl/strings/str_format.h"

namespace benchsieve {

// Result lines whose values lie within 1% of `level`, in a fixed pattern.
inline std::string SteadyLines(const std::string& name, double level,
                               const std::string& unit = "ns/op", int count = 10) {
  std::string lines;
  for (int i = 0; i < count; ++i) {
    const double value = level * (0.99 + 0.005 * (i * 3 % 5));
    absl::StrAppendFormat(&lines, "Benchmark%s 1 %.6g %s\n", name, value, unit);
  }
  return lines;
}

}  // namespace benchsieve
