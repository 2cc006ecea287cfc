#include "gate/follow_up.h"

#include <algorithm>

#include "gate/harness_advice.h"
#include "text/escape/shell.h"
#include "text/strings.h"

namespace benchsieve {
namespace {

bool NeedsMeasuring(const Finding& finding, const GateReport& report) {
  if (report.MayBeDrift(finding) || finding.suspect) return true;
  // After a failure the lesser doubts can wait, and no repetition mends a coarse timer.
  if (report.outcome == Outcome::kFail || finding.advice.kind == Advice::Kind::kCoarseTimer)
    return false;
  return finding.doubt != Doubt::kNone || report.Blocks(finding);
}

}  // namespace

std::string FollowUpCommand(const GateReport& report, const Catalog& catalog) {
  // With more than this the whole suite is in doubt.
  constexpr size_t kMostNamed = 20;
  std::vector<std::string> names;
  for (const Finding& finding : report.findings) {
    if (!NeedsMeasuring(finding, report) || names.size() > kMostNamed) continue;
    const std::string flag = " --only " + ShellWord(finding.benchmark.name);
    if (std::ranges::count(names, flag) == 0) names.push_back(flag);
  }
  if (names.empty()) return "";
  const auto commit = std::ranges::find(report.differences, kCommitKey, &SideDifference::key);
  const bool knows_base = commit != report.differences.end() && commit->values[kBase].size() == 1 &&
                          !commit->values[kBase][0].empty();
  return Concat("benchsieve run --rev ", knows_base ? ShellWord(commit->values[kBase][0]) : "main",
                names.size() > kMostNamed ? "" : Join(names, ""), FlagsToRun(catalog),
                RuleFlagsOf(*report.options));
}

std::string RuleFlagsOf(const GateOptions& options) {
  const GateOptions usual;
  std::string words;
  const auto add = [&](std::string_view flag, std::string_view value) {
    Append(words, " --", flag, ' ', ShellWord(value));
  };
  const auto percent = [](double fraction) { return absl::StrFormat("%.10g%%", 100 * fraction); };
  if (options.threshold != usual.threshold) add("threshold", percent(options.threshold));
  for (const auto& [unit, threshold] : options.unit_thresholds)
    add("threshold", unit + '=' + percent(threshold));
  if (options.false_alarms != usual.false_alarms)
    add("false-alarms", percent(options.false_alarms));
  if (options.fail_on == FailOn::kSuspect) add("fail-on", "suspect");
  if (options.rule_out) add("rule-out", percent(*options.rule_out));
  if (options.missing_fails) add("missing", "fail");
  if (!options.policy.path.empty()) add("policy", options.policy.path);
  for (const std::string& key : options.ignored_keys) add("ignore", key);
  return Concat(words, options.fail_on == FailOn::kInconclusive ? " --strict" : "",
                options.same_machine ? " --same-machine" : "",
                options.follow_renames ? " --follow-renames" : "");
}

}  // namespace benchsieve
