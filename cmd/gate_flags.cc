#include "cmd/gate_flags.h"

#include "cmd/setters.h"
#include "cmd/verdict_values.h"
#include "gate/follow_up.h"
#include "gate/settings.h"
#include "io/save.h"
#include "io/whole_input.h"
#include "os/environment.h"
#include "text/strings.h"

namespace benchsieve {

void GateFlags::DeclareRule(Flags& flags) {
  flags.Section("Verdict");
  flags.Repeated("threshold", "[UNIT=]PERCENT",
                 "the least slowdown that fails (default 5%); repeat it for single units",
                 [this](const std::string& text) {
                   return SetThreshold(text, options_.threshold, options_.unit_thresholds);
                 });
  flags.Value("false-alarms", "PERCENT",
              "the chance that unchanged code fails the whole suite (default 1%)",
              Parsing(ParseFalseAlarms, options_.false_alarms));
  flags.Choice("fail-on", "also exit with 3 for a suspect, or for anything inconclusive", kFailOn,
               fail_on_);
  flags.Switch("strict", "the same as --fail-on inconclusive", strict_);
  flags.Value("rule-out", "PERCENT",
              "exit with 3 unless a slowdown of this size is ruled out for every benchmark",
              Parsing(ParsePercent, options_.rule_out));
  flags.Switch("follow-renames", "judge a benchmark that seems renamed against its old name",
               options_.follow_renames);
  flags.Choice("missing", "what to do about a benchmark that is gone (default list)", kMissing,
               missing_);
  flags.Value("policy", "FILE", "a YAML file of rules for single benchmarks",
              [this](const std::string& path) {
                policy_path_ = path;
                return absl::OkStatus();
              });
  flags.Switch("same-machine", "judge timings although cpu or the core count differs",
               options_.same_machine);
  flags.Repeated(
      "ignore", "KEYS", "pool results that differ only in these configuration keys",
      [this](const std::string& text) { return AddIgnoredKeys(text, options_.ignored_keys); });
}

void GateFlags::DeclareOutput(Flags& flags) {
  output_.Declare(flags, "list every comparison, the unchanged too");
  github_ = EnvironmentVariable("GITHUB_ACTIONS") == "true";
  flags.Switch(
      "github",
      "write annotations and the job summary; on under GitHub Actions, unless --github=false",
      github_);
}

GateOptions GateFlags::RuleOptions() const {
  GateOptions options = options_;
  options.fail_on = strict_ ? FailOn::kInconclusive : fail_on_->value;
  options.missing_fails = missing_->fails;
  options.policy.path = policy_path_.value_or("");
  return options;
}

std::string GateFlags::RuleFlags() const { return RuleFlagsOf(RuleOptions()); }

absl::StatusOr<GateOptions> GateFlags::Options() const {
  GateOptions options = RuleOptions();
  options.keep_samples = output_.AnyFormat(&GateFormat::shows_samples);
  options.today = TodayInUtc();
  if (policy_path_) {
    ASSIGN_OR_RETURN(const std::string text, ReadWholeFile(*policy_path_, kYamlLimit));
    ASSIGN_OR_RETURN(options.policy, ParsePolicy(text, *policy_path_));
  }
  return options;
}

void GateFlags::TellGithub(const GateReport& report, const Canvas& canvas, Console& console) const {
  // The runner reads both streams, and any format but text must stay whole.
  (output_.PrintsText() ? console.out : console.err).Write(GithubAnnotations(report));
  const std::string path(EnvironmentVariable("GITHUB_STEP_SUMMARY"));
  if (path.empty()) return;
  const std::string summary =
      output_.RenderPlain(*FindByName(kGateFormats, "markdown"), report, canvas);
  // The verdict stands without it.
  const absl::Status status = AppendToFile(path, '\n' + summary);
  if (!status.ok()) console.warnings.Add({.message = "no job summary: " + MessageOf(status)});
}

absl::StatusOr<Exit> GateFlags::Publish(const GateReport& report, Canvas canvas,
                                        Console& console) const {
  for (const Diagnostic& warning : report.warnings) console.warnings.Add(warning);
  console.warnings.Release();
  output_.Print(report, canvas);
  if (github_) TellGithub(report, canvas, console);
  RETURN_IF_ERROR(output_.Save(report, canvas));
  return ExitFor(report.outcome);
}

}  // namespace benchsieve
