#include "run/session.h"

#include <unistd.h>

#include <algorithm>

#include "io/save.h"
#include "io/source.h"
#include "run/measure/round_scheduler.h"
#include "run/measure/slurm.h"
#include "run/plan/sample_lines.h"
#include "run/process/launcher.h"
#include "run/process/same_code.h"
#include "run/process/supervised_git.h"
#include "run/store/saved_experiment.h"
#include "text/strings.h"
#include "text/yaml/writer.h"

namespace benchsieve::run {

namespace {

absl::Status PinAndCheck(Plan& plan, const git::Repository& repository, Supervisor& supervisor) {
  Experiment& experiment = plan.experiment;
  RETURN_IF_ERROR(PinExperiment(experiment, repository));
  const bool has_revisions = std::ranges::any_of(
      experiment.variants, [](const Variant& variant) { return !variant.revision.empty(); });
  if (!experiment.build.empty() || has_revisions) return absl::OkStatus();
  return CheckBuiltVariants(plan, {std::vector(experiment.variants.size(), experiment.directory)},
                            supervisor);
}

absl::StatusOr<SameCodeCheck> SameCodeCheckFor(const Plan& plan, const BuiltVariants& built,
                                               const git::Repository& repository) {
  std::vector<SameCodeCheck::Side> sides;
  for (size_t i = 0; i < built.directories.size(); ++i) {
    const Variant& variant = plan.experiment.variants[i];
    ASSIGN_OR_RETURN(const SampleSetup setup, plan.SetupAt(i, 0, 1, built.directories[i]));
    ASSIGN_OR_RETURN(std::string calls, plan.workload->Check(setup));
    sides.push_back({variant.name, variant.IsCommit() ? variant.revision : "", built.directories[i],
                     std::move(calls), setup.environment});
  }
  return SameCodeCheck::Make(repository, std::move(sides));
}

}  // namespace

absl::Status CheckWithoutRunning(Plan& plan) {
  Supervisor supervisor(nullptr);
  return PinAndCheck(plan, SupervisedRepository(plan.experiment.directory, supervisor), supervisor);
}

absl::Status Session::Run() {
  Supervisor supervisor(options_.echo);
  absl::Status status = RunWith(supervisor);
  interruption_ = supervisor.interruption();
  // An interruption makes the step in progress fail, and that error tells the user nothing.
  return interruption_ != 0 ? absl::OkStatus() : status;
}

absl::Status Session::RunWith(Supervisor& supervisor) {
  Experiment& experiment = plan_.experiment;
  if (options_.on_slurm && FindProgram("sbatch").empty())
    return Error("--slurm: there is no sbatch on the PATH");
  const git::Repository repository = SupervisedRepository(experiment.directory, supervisor);
  if (!options_.resumes) RETURN_IF_ERROR(PinAndCheck(plan_, repository, supervisor));
  for (const std::string& hint : experiment.hints) observer_.Say(hint);
  ASSIGN_OR_RETURN(ResultsFolder claimed, ResultsFolder::Claim(options_.folder, options_.shard));
  if (!options_.resumes) RETURN_IF_ERROR(SaveNew(experiment, claimed, options_.shard.has_value()));
  const ResultsFolder& folder = folder_.emplace(std::move(claimed));
  RETURN_IF_ERROR(OpenJournals(folder));
  if (options_.stream != nullptr) options_.stream->Write(journals_[0].header());

  const bool is_complete = experiment.rounds && !options_.why && MissingSamples().empty();
  if (options_.resumes && !is_complete) {
    RETURN_IF_ERROR(
        CheckResumable(experiment, repository, /*same_cpu=*/!options_.shard && !options_.on_slurm));
  }
  if (!options_.shard) {
    unlink(folder.Shared(kBuiltFile).c_str());  // A killed run may have left it.
    // Flags may have changed the rounds or the budget.
    if (options_.resumes)
      RETURN_IF_ERROR(
          SaveFile(folder.Shared(ResultsFolder::kExperimentFile), WriteYaml(experiment.document)));
  }
  if (is_complete) return Judge();
  git::Worktrees worktrees(repository);
  const ResultsFolder::HeldFiles held = folder.Hold(journals_);
  absl::StatusOr<BuiltVariants> built = PrepareVariants(
      plan_, folder, options_.on_slurm || options_.shard, worktrees, supervisor, observer_);
  RETURN_IF_ERROR(folder.Restore(held, journals_));
  RETURN_IF_ERROR(built.status());
  if (options_.after_builds) RETURN_IF_ERROR(options_.after_builds());
  if (options_.on_slurm) return MeasureOnSlurm(folder, *built, supervisor);
  RETURN_IF_ERROR(Measure(folder, *built, repository, supervisor));
  if (!options_.why || !has_verdicts_) return absl::OkStatus();
  explanations_.AddNote(MessageOf(Explain(built->directories, repository, worktrees, supervisor)));
  return absl::OkStatus();
}

absl::Status Session::Explain(const std::vector<std::string>& directories,
                              const git::Repository& repository, git::Worktrees& worktrees,
                              Supervisor& supervisor) {
  const Experiment& experiment = plan_.experiment;
  if (directories.size() != 2) return Error("it needs just two variants");
  const GateReport report = Reports()[0];
  if (experiment.only.empty() && !HasRegression(report.findings)) return absl::OkStatus();
  if (!experiment.ranges.empty() || experiment.sum || !experiment.prepare.empty() ||
      !experiment.cleanup.empty())
    return Error("it cannot be used with --range, --prepare or --cleanup");
  BuildContext context = {repository, worktrees, supervisor, observer_};
  for (const Side side : {kBase, kNew}) context.folders[side].built = directories[side];
  ASSIGN_OR_RETURN(SuiteBuilds builds, BuildSuites(experiment, context));
  explanations_ =
      Explainer(experiment, builds, context).Explain(report, options_.why.value_or(Seconds()));
  return absl::OkStatus();
}

bool Session::failed_at_once() const {
  if (!any_failed_ || options_.keep_going) return false;
  for (size_t point = 0; point < plan_.points.size(); ++point) {
    const auto has_second = [&](const Journal& journal) { return journal.Has(2, point); };
    if (std::ranges::any_of(journals_, has_second)) return false;
  }
  return true;
}

std::vector<GateReport> Session::Reports() const {
  std::vector<GateReport> reports = results_->stopping_rule().reports();
  for (GateReport& report : reports) {
    explanations_.AddTo(report);
    for (FailedRun& run : report.failures) {
      const auto cause = causes_.find({std::string(run.path), std::string(run.Name())});
      if (cause != causes_.end()) run.cause = cause->second;
    }
  }
  const absl::StatusOr<std::string> same_code =
      ReadFile(folder_->Shared(ResultsFolder::kSameCodeFile));
  if (!same_code.ok()) return reports;
  for (GateReport& report : reports) WithholdPass(report, std::string(Trim(*same_code)));
  return reports;
}

absl::Status Session::OpenJournals(const ResultsFolder& folder) {
  ASSIGN_OR_RETURN(journals_, folder.OpenJournals(plan_.experiment,
                                                  UnitLines(plan_.experiment, *plan_.workload)));
  results_ = std::make_unique<Results>(plan_, journals_, options_.gate);
  return absl::OkStatus();
}

absl::Status Session::Measure(const ResultsFolder& folder, BuiltVariants built,
                              const git::Repository& repository, Supervisor& supervisor) {
  SameCodeCheck same_code;
  if (plan_.experiment.variants.size() > 1 &&
      std::ranges::any_of(plan_.experiment.variants, &Variant::IsCommit)) {
    ASSIGN_OR_RETURN(same_code, SameCodeCheckFor(plan_, built, repository));
  }
  Sampler sampler(plan_, folder, std::move(built), same_code, journals_, supervisor, observer_,
                  options_.stream);
  RoundScheduler rounds(plan_, sampler, observer_, options_.keep_going);
  const bool is_fixed = plan_.experiment.rounds.has_value();
  RETURN_IF_ERROR(is_fixed ? rounds.RunFixed(options_.shard.value_or(Shard()))
                           : rounds.RunUntilSettled(folder, *results_));
  any_failed_ = sampler.any_failed();
  causes_ = sampler.causes();
  if (const std::string finding = same_code.Finding(); !finding.empty())
    RETURN_IF_ERROR(SaveFile(folder.Shared(ResultsFolder::kSameCodeFile), finding + '\n'));
  if (sampler.interrupted()) return absl::OkStatus();
  if (is_fixed || rounds.was_cut_short()) return Judge();
  has_verdicts_ = true;
  return absl::OkStatus();
}

absl::Status Session::MeasureOnSlurm(const ResultsFolder& folder, const BuiltVariants& built,
                                     Supervisor& supervisor) {
  RETURN_IF_ERROR(SaveFile(folder.Shared(kBuiltFile), built.base_failure));
  const absl::StatusOr<bool> succeeded =
      RunOnSlurm(plan_, folder, options_.keep_going, supervisor, observer_);
  unlink(folder.Shared(kBuiltFile).c_str());
  RETURN_IF_ERROR(OpenJournals(folder));
  if (!succeeded.ok() || supervisor.interruption() != 0) return succeeded.status();
  const std::vector<std::string> missing = MissingSamples();
  any_failed_ = !*succeeded || !missing.empty();
  if (!any_failed_) return Judge();
  constexpr size_t kMostListed = 20;
  std::string message =
      Concat("the tasks left samples missing; see ", folder.path(), "/shard-*/slurm.log");
  for (size_t i = 0; i < std::min(missing.size(), kMostListed); ++i)
    Append(message, "\n  ", missing[i]);
  if (missing.size() > kMostListed)
    absl::StrAppendFormat(&message, "\n  and at %d more", missing.size() - kMostListed);
  observer_.Say(message);
  return absl::OkStatus();
}

std::vector<std::string> Session::MissingSamples() const {
  std::vector<std::string> missing;
  for (size_t point = 0; point < plan_.points.size(); ++point) {
    if (options_.shard && !options_.shard->Has(point)) continue;
    for (size_t variant = 0; variant < journals_.size(); ++variant) {
      size_t count = 0;
      for (int64_t round = 1; round <= plan_.points[point].rounds; ++round)
        count += journals_[variant].Has(round, point) ? 0 : 1;
      if (count > 0)
        missing.push_back(Concat(plan_.Describe(variant, point), ": ", Counted(count, "round")));
    }
  }
  return missing;
}

absl::Status Session::Judge() {
  if (options_.shard) return absl::OkStatus();
  RETURN_IF_ERROR(results_->Look(INT64_MAX, /*only_look=*/plan_.experiment.rounds.has_value()));
  has_verdicts_ = true;
  return absl::OkStatus();
}

}  // namespace benchsieve::run
