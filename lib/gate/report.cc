#include "gate/report.h"

#include <cmath>

namespace benchsieve {

double Finding::Badness() const {
  const double rise = medians[kNew] - medians[kBase];
  const double size = ratio && medians[kBase] > 0 ? std::log(*ratio)
                      : rise == 0                 ? 0
                                                  : rise / std::abs(medians[kBase]);
  return direction == Direction::kHigher ? -size : size;
}

bool GateReport::Blocks(const Finding& finding) const {
  if (finding.action != Action::kFail) return false;
  if (finding.verdict != Verdict::kInconclusive) return finding.verdict == Verdict::kRegressed;
  return options->fail_on >= (finding.suspect ? FailOn::kSuspect : FailOn::kInconclusive);
}

}  // namespace benchsieve
