#include "gate/direct_rules.h"

#include <algorithm>

namespace benchsieve {

bool DeclineOtherMachine(const Evidence& evidence, Finding& finding) {
  if (evidence.exact_unit || !evidence.other_machine) return false;
  finding.advice = {Advice::Kind::kSameMachine};
  return true;
}

bool DecideExactValues(const Evidence& evidence, Finding& finding) {
  if (!evidence.exact_unit && evidence.all_positive) return false;
  // A time or a rate of zero is only below its clock's resolution, and one value may be luck.
  const bool is_timed = !evidence.exact_unit && (IsTime(finding.unit) || IsRate(finding.unit));
  if (is_timed && std::ranges::min(finding.sizes) == 1) return false;
  finding.exact = true;
  finding.verdict = ApplyExactRule(evidence.extents[kBase], evidence.extents[kNew],
                                   finding.threshold, finding.unit);
  if (finding.verdict == Verdict::kInconclusive) finding.advice = {Advice::Kind::kValuesVary};
  return true;
}

bool DeclineUnpairedRounds(const Evidence& evidence, Finding& finding) {
  if (!evidence.lacks_common_rounds) return false;
  finding.advice = {Advice::Kind::kCommonRounds};
  return true;
}

bool DeclineSingleValues(const Evidence& /*evidence*/, Finding& finding) {
  if (std::ranges::min(finding.sizes) > 1) return false;
  finding.advice = {Advice::Kind::kRepeat, kLeastAdvisedRepetitions};
  return true;
}

}  // namespace benchsieve
