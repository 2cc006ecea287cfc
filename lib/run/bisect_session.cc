#include "run/bisect_session.h"

#include <algorithm>
#include <cmath>

#include "git/commit_path.h"
#include "run/cause/profile_taker.h"
#include "text/number/format.h"
#include "text/strings.h"

namespace benchsieve::run {
namespace {

class SilentObserver final : public ProgressObserver {
 public:
  void Say(const std::string& /*message*/) override {}
  void Progress(const std::string& /*state*/, Seconds /*spent*/, std::optional<Seconds> /*left*/,
                bool /*may_end_early*/) override {}
};

absl::StatusOr<cause::ReportedStep> Describe(const cause::Step& step, const Followed& followed,
                                             const git::Repository& repository) {
  cause::ReportedStep reported = {.parent = step.parent};
  ASSIGN_OR_RETURN(reported.commits, git::Summarize(repository, step.commits));
  if (!step.merge.empty()) {
    ASSIGN_OR_RETURN(const auto merges, git::Summarize(repository, {step.merge}));
    reported.merge = merges[0];
  }
  const auto level = [&](double change) { return followed.FromScale(step.reading.base + change); };
  reported.levels = {level(0), level(step.reading.change)};
  if (level(0) == 0) return reported;
  reported.ratio = level(step.reading.change) / level(0);
  if (step.reading.is_exact) return reported;
  const double margin = followed.sign * step.margin;
  reported.interval = {level(step.reading.change - margin) / level(0),
                       level(step.reading.change + margin) / level(0)};
  return reported;
}

}  // namespace

absl::Status BisectSession::Measure(BuildContext& context) {
  CommitMeter::Deadline deadline;
  if (const std::optional<Seconds> budget = experiment().budget)
    deadline = std::chrono::steady_clock::now() +
               std::chrono::duration_cast<std::chrono::milliseconds>(*budget);
  report_.good = experiment().variants[kBase].revision;
  report_.bad = experiment().variants[kNew].revision;
  ASSIGN_OR_RETURN(const cause::CommitPath path,
                   git::PathBetween(context.repository, report_.good, report_.bad));
  report_.commits = path.size() - 1;
  RETURN_IF_ERROR(CompareEnds(context));
  if (!followed_) return absl::OkStatus();
  const Followed followed = *followed_;
  context.observer.Say(Concat("following ", followed.name, " (", followed.unit,
                              report_.ratio ? Concat(' ', FormatChange(*report_.ratio, 1)) : "",
                              ") through ", Counted(report_.commits, "commit")));

  SilentObserver silent;
  BuildContext quiet = {
      context.repository, context.worktrees, context.supervisor, silent, context.for_profiles, "",
      context.folders};
  CommitMeter meter(experiment(), followed, options().gate, results_folder(), quiet,
                    context.observer, deadline);
  ASSIGN_OR_RETURN(const cause::Bisection bisection, cause::Bisect(path, expected_, meter));
  RETURN_IF_ERROR(Report(bisection, followed, meter, context.repository));
  if (const std::optional<Seconds> why = options().why) ExplainSteps(meter, context, *why);
  return absl::OkStatus();
}

// A resumed bisection must follow the same benchmark, so it takes no more samples of the ends once
// they show a regression.
absl::Status BisectSession::CompareEnds(BuildContext& context) {
  if (options().resumes) {
    RETURN_IF_ERROR(OpenFolder());
    if (has_samples()) RETURN_IF_ERROR(ChooseFollowed());
    if (followed_) return absl::OkStatus();
  }
  ASSIGN_OR_RETURN(SuiteBuilds builds, BuildSuites(experiment(), context));
  if (builds.base_failed)
    return Error("the good end cannot be built, so start the range at a commit that can");
  if (!options().resumes) RETURN_IF_ERROR(OpenFolder());
  std::optional<Seconds> budget = experiment().budget;
  if (budget) *budget /= 3;
  RETURN_IF_ERROR(TakePairs(builds, context, budget));
  return ChooseFollowed();
}

absl::Status BisectSession::ChooseFollowed() {
  return Judge([&](const GateReport& ends) {
    report_.warnings.clear();
    for (const Diagnostic& warning : ends.warnings) report_.warnings.push_back(warning.ToString());
    for (const FailedRun& run : ends.failures)
      report_.warnings.push_back(Concat(run.Name(), " fails at the bad end"));
    report_.outcome = ends.Headline() == Outcome::kPass ? Outcome::kPass : Outcome::kUndecided;
    const auto worst = std::ranges::find(ends.findings, Verdict::kRegressed, &Finding::verdict);
    if (worst == ends.findings.end()) return;
    const Followed& followed =
        followed_.emplace(Followed{.name = std::string(worst->benchmark.name),
                                   .package = std::string(worst->benchmark.Package()),
                                   .unit = std::string(worst->unit),
                                   .sign = worst->direction == Direction::kHigher ? -1.0 : 1.0,
                                   .offset = worst->exact ? 1.0 : 0.0});
    expected_ = followed.ToScale(worst->levels[kNew]) - followed.ToScale(worst->levels[kBase]);
    report_.benchmark = followed.name;
    report_.package = followed.package;
    report_.unit = followed.unit;
    report_.ratio = worst->ratio;
  });
}

absl::Status BisectSession::Report(const cause::Bisection& bisection, const Followed& followed,
                                   const CommitMeter& meter, const git::Repository& repository) {
  report_.ending = bisection.ending;
  const bool has_culprit = !bisection.steps.empty() && bisection.suspects.size() == 1;
  report_.outcome = has_culprit ? Outcome::kFail : Outcome::kUndecided;
  ASSIGN_OR_RETURN(report_.candidates, git::Summarize(repository, bisection.suspects));
  for (const cause::Step& step : bisection.steps) {
    ASSIGN_OR_RETURN(report_.steps.emplace_back(), Describe(step, followed, repository));
  }
  for (const cause::Probe& probe : bisection.probes) {
    // A second pass may answer anew for a commit.
    std::erase_if(report_.tested,
                  [&](const auto& earlier) { return earlier.hash == probe.commit; });
    cause::TestedCommit& tested =
        report_.tested.emplace_back(cause::TestedCommit{probe.commit, probe.answer});
    tested.layouts = probe.readings;
    if (probe.answer == cause::Answer::kSkipped) {
      tested.reason = meter.WhySkipped(probe.commit);
    } else if (followed.offset == 0) {
      tested.ratio = std::exp(followed.sign * probe.change);
    }
  }
  for (const std::string& warning : meter.warnings()) {
    if (std::ranges::count(report_.warnings, warning) == 0) report_.warnings.push_back(warning);
  }
  return absl::OkStatus();
}

void BisectSession::ExplainSteps(CommitMeter& meter, BuildContext& context, Seconds budget) {
  for (cause::ReportedStep& step : report_.steps) {
    const absl::StatusOr<SuiteBuilds*> builds = meter.Build(step.parent, step.commits.back().hash);
    Explanation& why = step.why.emplace(Explanation{.note = MessageOf(builds.status())});
    if (builds.ok() && CanProfile((*builds)->benchmarks[0], report_.unit)) {
      why = Explainer(experiment(), **builds, context)
                .Explain((*builds)->benchmarks[0], report_.unit,
                         cause::ChangeWithin(step.levels, step.interval),
                         budget / report_.steps.size());
    } else if (builds.ok()) {
      why.note = kWhatCanBeProfiled;
    }
    if (!why.note.empty()) report_.warnings.push_back("--why: " + why.note);
  }
}

}  // namespace benchsieve::run
