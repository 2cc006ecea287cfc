#include "run/session.h"

#include <unistd.h>

#include <algorithm>

#include "io/save.h"
#include "run/measure/round_scheduler.h"
#include "run/measure/slurm.h"
#include "run/process/launcher.h"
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
  return CheckBuiltVariants(plan, std::vector(experiment.variants.size(), experiment.directory),
                            supervisor);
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
  ASSIGN_OR_RETURN(ResultsFolder claimed, ResultsFolder::Claim(options_.folder, options_.shard));
  if (!options_.resumes) RETURN_IF_ERROR(SaveNew(experiment, claimed, options_.shard.has_value()));
  const ResultsFolder& folder = folder_.emplace(std::move(claimed));
  RETURN_IF_ERROR(OpenJournals(folder));
  if (options_.stream != nullptr) options_.stream->Write(journals_[0].header());

  const bool is_complete = experiment.rounds && MissingSamples().empty();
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
  ASSIGN_OR_RETURN(
      std::vector<std::string> directories,
      PrepareVariants(plan_, folder, options_.shard.has_value(), worktrees, supervisor, observer_));
  return options_.on_slurm ? MeasureOnSlurm(folder, supervisor)
                           : Measure(folder, std::move(directories), supervisor);
}

absl::Status Session::OpenJournals(const ResultsFolder& folder) {
  ASSIGN_OR_RETURN(journals_, folder.OpenJournals(plan_));
  results_ = std::make_unique<Results>(plan_, journals_, options_.gate);
  return absl::OkStatus();
}

absl::Status Session::Measure(const ResultsFolder& folder, std::vector<std::string> directories,
                              Supervisor& supervisor) {
  Sampler sampler(plan_, folder, std::move(directories), journals_, supervisor, observer_,
                  options_.stream);
  RoundScheduler rounds(plan_, sampler, observer_, options_.keep_going);
  const bool is_fixed = plan_.experiment.rounds.has_value();
  RETURN_IF_ERROR(is_fixed ? rounds.RunFixed(options_.shard.value_or(Shard()))
                           : rounds.RunUntilSettled(folder, *results_));
  any_failed_ = sampler.any_failed();
  if (sampler.interrupted()) return absl::OkStatus();
  if (is_fixed || rounds.was_cut_short()) return Judge();
  has_verdicts_ = true;
  return absl::OkStatus();
}

absl::Status Session::MeasureOnSlurm(const ResultsFolder& folder, Supervisor& supervisor) {
  const absl::StatusOr<bool> succeeded =
      RunOnSlurm(plan_, folder, options_.keep_going, supervisor, observer_);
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
