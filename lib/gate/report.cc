#include "gate/report.h"

#include <algorithm>
#include <cmath>

#include "analysis/judged_units.h"

namespace benchsieve {

double Finding::Badness() const {
  const double rise = medians[kNew] - medians[kBase];
  const double size = ratio && medians[kBase] > 0 ? std::log(*ratio)
                      : rise == 0                 ? 0
                                                  : rise / std::abs(medians[kBase]);
  return direction == Direction::kHigher ? -size : size;
}

double Finding::WorstCase() const {
  const bool is_higher_better = direction == Direction::kHigher;
  if (interval) return (is_higher_better ? 1 / interval->first : interval->second) - 1;
  if (!exact || advice.kind == Advice::Kind::kCoarseTimer) return INFINITY;
  // A time of zero is only below what its clock can show.
  if (medians[kBase] == 0 && IsTime(unit)) return INFINITY;
  const double from = is_higher_better ? -medians[kBase] : medians[kBase];
  const double to = is_higher_better ? -medians[kNew] : medians[kNew];
  return RisesPastThreshold(from, to, 0, unit) ? (to - from) / std::abs(from) : 0;
}

// 100 to 107 is not above 7%, however it rounds.
bool Finding::RulesOut(double slowdown) const { return WorstCase() <= slowdown * (1 + 1e-12); }

bool Finding::IsOpen() const {
  using enum Advice::Kind;
  if (advice.kind == kSameMachine || advice.kind == kCommonRounds || advice.kind == kCoarseTimer)
    return false;
  return verdict == Verdict::kInconclusive || (doubt == Doubt::kNotRuledOut && interval);
}

bool HasRegression(std::span<const Finding> findings) {
  return std::ranges::count(findings, Verdict::kRegressed, &Finding::verdict) > 0;
}

bool HasDoubts(std::span<const Finding> findings) {
  return std::ranges::any_of(findings,
                             [](const Finding& finding) { return finding.doubt != Doubt::kNone; });
}

bool GateReport::Blocks(const Finding& finding) const {
  if (finding.action != Action::kFail) return false;
  if (options->rule_out && !finding.RulesOut(*options->rule_out)) return true;
  if (finding.verdict != Verdict::kInconclusive) return finding.verdict == Verdict::kRegressed;
  return options->fail_on >= (finding.suspect ? FailOn::kSuspect : FailOn::kInconclusive);
}

}  // namespace benchsieve
