#include "gate/direct_rules.h"

#include <algorithm>
#include <cmath>

#include "gate/timer_tick.h"

namespace benchsieve {
namespace {

// 0.49 and 0.51 read as 0 and 1 in whole milliseconds, or in whole nanoseconds.
bool IsOneTickApart(const SampleFacts& facts, std::string_view unit) {
  const double distance = std::abs(facts.extents[kNew].median - facts.extents[kBase].median);
  const auto is_one = [&](double tick) {
    return tick > 0 && std::round(distance / tick) == 1 && IsWholeTicks(distance, tick);
  };
  return is_one(MillisecondIn(unit)) || is_one(MillisecondIn(unit) / 1e6);
}

bool DecideExactValues(const SampleFacts& facts, Finding& finding) {
  if (!facts.exact_unit && facts.all_positive) return false;
  // A time or a rate of zero is only below its clock's resolution, and one value may be luck.
  const bool is_timed = !facts.exact_unit && (IsTime(finding.unit) || IsRate(finding.unit));
  if (is_timed && std::ranges::min(finding.sizes) == 1) return false;
  finding.exact = true;
  finding.verdict =
      ApplyExactRule(facts.extents[kBase], facts.extents[kNew], finding.threshold, finding.unit);
  if (finding.verdict == Verdict::kInconclusive) finding.advice = {Advice::Kind::kValuesVary};
  if (is_timed && finding.verdict != Verdict::kUnchanged && IsOneTickApart(facts, finding.unit)) {
    finding.verdict = Verdict::kInconclusive;
    finding.advice = {Advice::Kind::kCoarseTimer};
  }
  return true;
}

}  // namespace

bool DecideDirectly(const SampleFacts& facts, Finding& finding) {
  if (!facts.exact_unit && facts.other_machine) {
    finding.advice = {Advice::Kind::kSameMachine};
  } else if (DecideExactValues(facts, finding)) {
    return true;
  } else if (facts.lacks_common_rounds) {
    finding.advice = {Advice::Kind::kCommonRounds};
  } else if (std::ranges::min(finding.sizes) == 1) {
    finding.advice = {Advice::Kind::kRepeat, kLeastAdvisedRepetitions};
  }
  return finding.advice.kind != Advice::Kind::kNone;
}

}  // namespace benchsieve
