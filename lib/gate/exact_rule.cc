#include "gate/exact_rule.h"

#include "analysis/judged_units.h"

namespace benchsieve {

Verdict ApplyExactRule(Extent base, Extent next, double threshold, std::string_view unit) {
  const auto is_worse = [&](double from, double to) {
    return RisesPastThreshold(from, to, threshold, unit);
  };
  if (is_worse(base.worst, next.best)) return Verdict::kRegressed;
  if (is_worse(next.worst, base.best)) return Verdict::kImproved;
  return is_worse(base.median, next.median) ? Verdict::kInconclusive : Verdict::kUnchanged;
}

}  // namespace benchsieve
