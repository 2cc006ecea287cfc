#include "compare/comparison.h"

#include <algorithm>
#include <cmath>

namespace benchsieve {

std::optional<double> Summary::Spread() const {
  if (std::isinf(high)) return high;
  const auto sign = [](double value) { return value > 0 ? 1 : value < 0 ? -1 : 0; };
  if (sign(low) != sign(center) || sign(high) != sign(center)) return std::nullopt;
  if (center == 0) return 0;
  const auto [near, far] = center > 0 ? std::pair(low, high) : std::pair(high, low);
  return std::max(far / center - 1, 1 - near / center);
}

}  // namespace benchsieve
