#include "run/measure/variant_builds.h"

#include <set>

#include "io/glob.h"
#include "io/source.h"
#include "text/strings.h"

namespace benchsieve::run {

absl::StatusOr<BuiltVariants> PrepareVariants(const Plan& plan, const ResultsFolder& folder,
                                              bool on_cluster, git::Worktrees& worktrees,
                                              Supervisor& supervisor, ProgressObserver& observer) {
  const Experiment& experiment = plan.experiment;
  const bool is_built = folder.is_shard() && PathExists(folder.Shared(kBuiltFile));
  BuiltVariants built;
  if (is_built) {
    ASSIGN_OR_RETURN(built.base_failure, ReadFile(folder.Shared(kBuiltFile)));
  }
  std::set<std::tuple<std::string, std::string, Environment>> builds;
  for (const Variant& variant : experiment.variants) {
    std::string& directory = built.directories.emplace_back(experiment.directory);
    if (variant.IsCommit()) {
      // With the dot, tools that walk the user's tree pass over it.
      const std::string name = ".worktrees/" + std::to_string(built.directories.size());
      std::string worktree = is_built ? folder.Shared(name) : folder.Own(name);
      if (!on_cluster) {
        ASSIGN_OR_RETURN(worktree, worktrees.AddOutside(variant.revision));
      } else if (!is_built) {
        RETURN_IF_ERROR(worktrees.Add(worktree, variant.revision));
      }
      ASSIGN_OR_RETURN(directory, worktrees.MatchingDirectory(worktree));
      if (!PathExists(directory))
        return Error("the revision of %s lacks the folder that the experiment runs in",
                     variant.name);
    }
    if (is_built || experiment.build.empty()) continue;
    ASSIGN_OR_RETURN(const SampleSetup setup, MakeBuildSetup(experiment, variant, directory));
    ASSIGN_OR_RETURN(const std::string command, experiment.build.Render(setup.variables));
    if (!builds.emplace(directory, command, setup.environment).second) continue;
    observer.Say(experiment.variants.size() == 1 ? "building" : "building " + variant.name);
    const absl::Status status = RunStep("build", experiment.build, setup, supervisor);
    if (status.ok()) continue;
    if (built.directories.size() > 1 || !experiment.HasBaseRevision()) return status;
    built.base_failure = MessageOf(status);
  }
  RETURN_IF_ERROR(CheckBuiltVariants(plan, built, supervisor));
  return built;
}

absl::Status CheckBuiltVariants(const Plan& plan, const BuiltVariants& built,
                                Supervisor& supervisor) {
  for (size_t variant = built.base_failure.empty() ? 0 : 1; variant < built.directories.size();
       ++variant) {
    for (size_t point = 0; point < plan.points.size(); ++point) {
      ASSIGN_OR_RETURN(const SampleSetup setup,
                       plan.SetupAt(variant, point, 1, built.directories[variant]));
      RETURN_IF_ERROR(plan.At(variant, point, plan.workload->CheckBuilt(setup, supervisor)));
    }
  }
  return absl::OkStatus();
}

absl::Status RunStep(std::string_view name, const TextTemplate& command, const SampleSetup& setup,
                     Supervisor& supervisor, bool is_cleanup) {
  if (command.empty()) return absl::OkStatus();
  ASSIGN_OR_RETURN(const std::string line, command.Render(setup.variables));
  Job job = {.directory = setup.directory,
             .environment = setup.environment,
             .out = Job::Stream::kWithErrors,
             .may_leave_processes = true};
  if (is_cleanup && supervisor.interruption() != 0) {
    job.is_cleanup = true;
    job.timeout = std::chrono::seconds(10);
  }
  ASSIGN_OR_RETURN(const JobResult result, supervisor.RunProgram(job, {"/bin/sh", "-c", line}));
  if (result.succeeded()) return absl::OkStatus();
  return Error("%s: `%s` %s%s", name, line, result.Describe(), result.LastLines());
}

}  // namespace benchsieve::run
