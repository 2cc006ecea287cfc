#include "gate/mirror.h"

#include <algorithm>
#include <cmath>

namespace benchsieve {

bool MirrorsTime(const MatchedUnit& rate, std::string_view rate_unit, const MatchedUnit& time) {
  // Harnesses print as few as three digits, and Go rounds to 0.01 MB/s.
  constexpr double kRelativeRounding = 0.006;
  const double rounding = rate_unit == "B/s" ? 0.005e6 : 0;

  // Each sample allows a range of the constant; these must all overlap.
  double least = 0;
  double most = INFINITY;
  for (const Side side : {kBase, kNew}) {
    const std::vector<double>& rates = rate.series[side].values;
    const std::vector<double>& times = time.series[side].values;
    if (rates.size() != times.size()) return false;
    for (size_t i = 0; i < rates.size(); ++i) {
      least = std::max(least, (rates[i] * (1 - kRelativeRounding) - rounding) * times[i]);
      most = std::min(most, (rates[i] * (1 + kRelativeRounding) + rounding) * times[i]);
    }
  }
  return most > 0 && least <= most;
}

}  // namespace benchsieve
