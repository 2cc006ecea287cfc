#include "run/workspace.h"

#include <set>

#include "io/glob.h"
#include "text/strings.h"

namespace benchsieve::run {

absl::StatusOr<std::vector<std::string>> PrepareVariants(const Plan& plan, const Folder& folder,
                                                         bool is_shard, Git& git,
                                                         Supervisor& supervisor,
                                                         Observer& observer) {
  const Experiment& experiment = plan.experiment;
  const bool is_built = is_shard && PathExists(folder.Shared(kBuiltFile));
  std::vector<std::string> directories;
  std::set<std::tuple<std::string, std::string, Environment>> builds;
  for (const Variant& variant : experiment.variants) {
    std::string& directory = directories.emplace_back(experiment.directory);
    if (!variant.revision.empty() && variant.revision != kWorkingTree) {
      // With the dot, tools that walk the user's tree pass over it.
      const std::string name = ".worktrees/" + std::to_string(directories.size());
      const std::string worktree = is_built ? folder.Shared(name) : folder.Own(name);
      if (!is_built) RETURN_IF_ERROR(git.AddWorktree(worktree, variant.revision));
      ASSIGN_OR_RETURN(directory, git.FolderIn(worktree));
      if (!PathExists(directory))
        return Error("the revision of %s lacks the folder that the experiment runs in",
                     variant.name);
    }
    if (is_built || experiment.build.empty()) continue;
    ASSIGN_OR_RETURN(const Site site, MakeBuildSite(experiment, variant, directory));
    ASSIGN_OR_RETURN(const std::string command, experiment.build.Render(site.variables));
    if (!builds.emplace(directory, command, site.environment).second) continue;
    observer.Say(experiment.variants.size() == 1 ? "building" : "building " + variant.name);
    RETURN_IF_ERROR(RunStep("build", experiment.build, site, supervisor));
  }
  RETURN_IF_ERROR(CheckBuiltVariants(plan, directories, supervisor));
  return directories;
}

absl::Status CheckBuiltVariants(const Plan& plan, const std::vector<std::string>& directories,
                                Supervisor& supervisor) {
  for (size_t variant = 0; variant < directories.size(); ++variant) {
    for (size_t point = 0; point < plan.points.size(); ++point) {
      ASSIGN_OR_RETURN(const Site site, plan.SiteAt(variant, point, 1, directories[variant]));
      RETURN_IF_ERROR(plan.At(variant, point, plan.workload->CheckBuilt(site, supervisor)));
    }
  }
  return absl::OkStatus();
}

absl::Status RunStep(std::string_view name, const Text& command, const Site& site,
                     Supervisor& supervisor, bool tidies_up) {
  if (command.empty()) return absl::OkStatus();
  ASSIGN_OR_RETURN(const std::string line, command.Render(site.variables));
  Job job = {.directory = site.directory,
             .environment = site.environment,
             .out = Job::Stream::kWithErrors,
             .may_leave_processes = true};
  if (tidies_up && supervisor.interruption() != 0) {
    job.tidies_up = true;
    job.timeout = std::chrono::seconds(10);
  }
  ASSIGN_OR_RETURN(const Ending ending, supervisor.RunProgram(job, {"/bin/sh", "-c", line}));
  if (ending.succeeded()) return absl::OkStatus();
  return Error("%s: `%s` %s%s", name, line, ending.Describe(), ending.LastLines());
}

}  // namespace benchsieve::run
