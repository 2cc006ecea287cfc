#include "run/paired_session.h"

#include "run/process/supervised_git.h"
#include "run/store/saved_experiment.h"
#include "run/suites/kinds.h"

namespace benchsieve::run {

absl::Status CheckPairable(const Experiment& experiment, const RunOptions& options) {
  const char* const flag = experiment.suites.empty() ? "--paired" : "a suite";
  if (experiment.variants.size() != 2) {
    return Error("%s compares just two variants, as with --rev main", flag);
  }
  for (const std::string& suite : experiment.suites)
    RETURN_IF_ERROR(ParseSuiteChoice(suite).status());
  const std::pair<bool, const char*> unsupported[] = {
      {!experiment.suites.empty() && experiment.document.Find("calls") != nullptr,
       "a command or --harness"},
      {!experiment.ranges.empty() || experiment.sum, "--range"},
      {!experiment.prepare.empty() || !experiment.cleanup.empty(), "--prepare or --cleanup"},
      {!experiment.counters.empty() || !experiment.metrics.empty(), "--counters or metrics"},
      {!experiment.name.empty(), "--name"},
      {experiment.warmup.has_value(), "--warmup"},
      {!experiment.shuffle, "--no-shuffle"},
      {options.on_slurm || options.shard, "--slurm or --shard"},
      {options.folder == "-", "-o -"}};
  for (const auto& [is_used, what] : unsupported) {
    if (is_used) return Error("%s cannot be used with %s", flag, what);
  }
  return absl::OkStatus();
}

absl::Status PairedSession::Run() {
  Supervisor supervisor(options_.echo);
  absl::Status status = RunWith(supervisor);
  interruption_ = supervisor.interruption();
  return interruption_ != 0 ? absl::OkStatus() : status;
}

absl::Status PairedSession::RunWith(Supervisor& supervisor) {
  const git::Repository repository = SupervisedRepository(experiment_.directory, supervisor);
  RETURN_IF_ERROR(options_.resumes ? CheckResumable(experiment_, repository, /*same_cpu=*/true)
                                   : PinExperiment(experiment_, repository));
  for (const std::string& hint : experiment_.hints) observer_.Say(hint);
  if (experiment_.rounds) {
    ASSIGN_OR_RETURN(fixed_layouts_, experiment_.rounds->Count({}, 1, 1'000'000));
  }
  git::Worktrees worktrees(repository);
  BuildContext context = {repository, worktrees, supervisor, observer_, options_.why.has_value()};
  return Measure(context);
}

absl::Status PairedSession::Measure(BuildContext& context) {
  // The folder comes after the build, which may well clean the tree or fail.
  ASSIGN_OR_RETURN(SuiteBuilds builds, BuildSuites(experiment_, context));
  RETURN_IF_ERROR(OpenFolder());
  RETURN_IF_ERROR(TakePairs(builds, context, experiment_.budget));
  const std::optional<Seconds> why = options_.why;
  if (!why) return absl::OkStatus();
  return Judge([&](const GateReport& report) {
    explanations_ = Explainer(experiment_, builds, context).Explain(report, *why);
  });
}

absl::Status PairedSession::OpenFolder() {
  ASSIGN_OR_RETURN(ResultsFolder claimed, ResultsFolder::Claim(options_.folder, std::nullopt));
  if (!options_.resumes) RETURN_IF_ERROR(SaveNew(experiment_, claimed, /*shared=*/false));
  folder_ = std::move(claimed);
  if (options_.after_builds) RETURN_IF_ERROR(options_.after_builds());
  ASSIGN_OR_RETURN(std::vector<Journal> journals,
                   folder_->OpenJournals(experiment_, PairUnitLines()));
  journals_.emplace(
      std::move(journals),
      Sided<std::string>{experiment_.variants[kBase].name, experiment_.variants[kNew].name},
      options_.gate);
  return absl::OkStatus();
}

absl::Status PairedSession::TakePairs(SuiteBuilds& builds, BuildContext& context,
                                      std::optional<Seconds> budget) {
  notes_ = {builds.warnings, builds.base_failed};
  ASSIGN_OR_RETURN(std::string scratch, context.worktrees.NewScratchFolder());
  // A resumed run must not repeat the layouts of the first.
  ASSIGN_OR_RETURN(const int last_layout, journals_->LastLayout());
  BenchmarkRunner runner(context.supervisor, std::move(scratch), experiment_.timeout,
                         experiment_.seed + last_layout);
  return PairScheduler(builds, *journals_, runner, context.supervisor, observer_, notes_)
      .Run({budget, fixed_layouts_});
}

absl::Status PairedSession::Judge(const std::function<void(GateReport&)>& use) const {
  return journals_->Judge([&](GateReport& report) {
    notes_.AddTo(report);
    explanations_.AddTo(report);
    use(report);
  });
}

}  // namespace benchsieve::run
