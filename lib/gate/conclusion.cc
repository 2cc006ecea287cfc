// Draws the conclusions of a gate from its findings: the outcome, which gives the exit status, and
// whether the samples have earned a pass.

#include <algorithm>
#include <cmath>

#include "gate/gate.h"
#include "stats/summary.h"

namespace benchsieve {
namespace {

std::optional<Sensitivity> SensitivityOf(std::span<const Finding> findings) {
  Sensitivity sensitivity;
  std::vector<double> sizes;
  for (size_t i = 0; i < findings.size(); ++i) {
    const std::optional<double>& detectable = findings[i].detectable;
    if (!detectable) continue;
    if (sizes.empty() || *detectable > sensitivity.worst) sensitivity = {0, *detectable, i};
    sizes.push_back(*detectable);
  }
  if (sizes.empty()) return std::nullopt;
  sensitivity.typical = UnsortedQuantile(sizes, 0.5);
  return sensitivity;
}

Doubt DoubtOf(const Finding& finding, const GateOptions& options) {
  if (finding.action != Action::kFail || finding.verdict == Verdict::kRegressed)
    return Doubt::kNone;
  if (finding.verdict == Verdict::kInconclusive) {
    if (finding.advice.kind == Advice::Kind::kSameMachine) return Doubt::kOtherMachine;
    if (!finding.exact && !finding.interval) return Doubt::kTooFewSamples;
    if (finding.exact || finding.Badness() > std::log1p(finding.threshold))
      return Doubt::kMayBeSlower;
  }
  return options.rule_out && !finding.RulesOut(*options.rule_out) ? Doubt::kNotRuledOut
                                                                  : Doubt::kNone;
}

// The threshold should be half of what must be caught. If most timings cannot rule out even that,
// a pass would mean nothing. Nor would it if any one could be five times slower.
void NoteNoise(std::span<Finding> findings, const GateOptions& options) {
  // A user who says what must be ruled out has set the bar.
  if (options.rule_out) return;
  size_t timings = 0;
  std::vector<Finding*> noisy;
  for (Finding& finding : findings) {
    if (!finding.interval || finding.action != Action::kFail) continue;
    ++timings;
    if (finding.verdict == Verdict::kInconclusive && !finding.RulesOut(2 * finding.threshold))
      noisy.push_back(&finding);
  }
  for (Finding* finding : noisy) {
    const bool counts = 2 * noisy.size() > timings || !finding->RulesOut(4);
    if (counts && finding->doubt == Doubt::kNone) finding->doubt = Doubt::kTooNoisy;
  }
}

// A rename is only a guess, so it matters only if it would hide something.
Doubt DoubtOfRenamed(const Finding& finding, const GateOptions& options) {
  if (finding.action != Action::kFail) return Doubt::kNone;
  if (finding.verdict != Verdict::kUnchanged && finding.Badness() > std::log1p(finding.threshold))
    return Doubt::kMayBeSlower;
  return options.rule_out && !finding.RulesOut(*options.rule_out) ? Doubt::kNotRuledOut
                                                                  : Doubt::kNone;
}

Outcome GateOutcome(const GateReport& report) {
  const GateOptions& options = *report.options;
  bool fails = !report.failures.empty() || std::ranges::any_of(report.gone, &Absence::fails) ||
               std::ranges::count(report.breaches, Action::kFail, &Breach::action) > 0;
  bool undecided = report.findings.empty() && !report.base_is_empty &&
                   (options.fail_on == FailOn::kInconclusive || options.rule_out);
  if (options.rule_out) undecided |= report.unjudged_benchmarks > 0 || HasDoubts(report.renamed);
  for (const Finding& finding : report.findings) {
    if (report.Blocks(finding)) (finding.verdict == Verdict::kRegressed ? fails : undecided) = true;
  }
  return OutcomeOf(fails, undecided);
}

}  // namespace

void Conclude(GateReport& report) {
  std::ranges::stable_sort(report.findings, std::greater(), &Finding::Badness);
  std::ranges::stable_sort(report.renamed, std::greater(), &Finding::Badness);
  report.sensitivity = SensitivityOf(report.findings);
  for (Finding& finding : report.findings) finding.doubt = DoubtOf(finding, *report.options);
  for (Finding& finding : report.renamed) finding.doubt = DoubtOfRenamed(finding, *report.options);
  NoteNoise(report.findings, *report.options);
  report.outcome = GateOutcome(report);
  const bool judged_any = std::ranges::any_of(report.findings, [](const Finding& finding) {
    return finding.verdict == Verdict::kRegressed || std::isfinite(finding.WorstCase());
  });
  report.decided = report.outcome == Outcome::kFail ||
                   (report.outcome == Outcome::kPass && judged_any && !HasDoubts(report.findings) &&
                    !HasDoubts(report.renamed));
}

}  // namespace benchsieve
