#include "stats/distributions.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace benchsieve {

double Choose(int n, int k) {
  if (k < 0 || k > n) return 0;
  double count = 1;
  for (int i = 1; i <= std::min(k, n - k) && std::isfinite(count); ++i) {
    count = count * (n + 1 - i) / i;
  }
  return count;
}

double NormalCdf(double z) { return std::erfc(-z / std::numbers::sqrt2) / 2; }

}  // namespace benchsieve
