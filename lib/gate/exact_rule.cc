#include "gate/exact_rule.h"

#include <cmath>

namespace benchsieve {

bool IsAlwaysExact(std::string_view unit) { return unit == "allocs/op" || unit == "B/op"; }

Verdict ApplyExactRule(Extent base, Extent next, double threshold, std::string_view unit) {
  // Amortised bytes flicker between 0 and 1.
  const double least_growth = unit == "B/op" ? 8 : 0;
  const auto is_worse = [&](double from, double to) {
    // 100 to 107 is not above 7%, however 0.07 * 100 rounds.
    constexpr double kSlack = 1 + 1e-12;
    return to - from > threshold * std::abs(from) * kSlack && to - from >= least_growth;
  };
  if (is_worse(base.worst, next.best)) return Verdict::kRegressed;
  if (is_worse(next.worst, base.best)) return Verdict::kImproved;
  return is_worse(base.median, next.median) ? Verdict::kInconclusive : Verdict::kUnchanged;
}

}  // namespace benchsieve
