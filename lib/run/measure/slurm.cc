#include "run/measure/slurm.h"

#include <unistd.h>

#include <algorithm>
#include <filesystem>

#include "io/save.h"
#include "text/escape/shell.h"
#include "text/strings.h"

namespace benchsieve::run {
namespace {

constexpr int64_t kMostTasksByDefault = 100;

absl::StatusOr<int64_t> MostThreads(const Plan& plan) {
  int64_t most = 1;
  for (size_t variant = 0; variant < plan.experiment.variants.size(); ++variant) {
    for (size_t point = 0; point < plan.points.size(); ++point) {
      ASSIGN_OR_RETURN(const SampleSetup setup, plan.SetupAt(variant, point, 1, ""));
      most = std::max(most, setup.threads);
    }
  }
  return most;
}

// The script names its own log, since sbatch would expand a `%` in the folder's path.
std::string Script(const ResultsFolder& folder, int64_t tasks, bool keep_going) {
  std::error_code ignored;
  const std::string program = std::filesystem::read_symlink("/proc/self/exe", ignored);
  const std::string shard = ShellWord(folder.Shared("shard-")) + "$SLURM_ARRAY_TASK_ID";
  return absl::StrFormat(
      "#!/bin/sh\nmkdir -p %s\nexec %s run --resume %s --shard \"$SLURM_ARRAY_TASK_ID/%d\"%s "
      ">%s/slurm.log 2>&1\n",
      shard, ShellWord(program), ShellWord(folder.Shared("")), tasks,
      keep_going ? " --keep-going" : "", shard);
}

}  // namespace

absl::StatusOr<bool> RunOnSlurm(const Plan& plan, const ResultsFolder& folder, bool keep_going,
                                Supervisor& supervisor, ProgressObserver& observer) {
  const SlurmOptions& options = plan.experiment.slurm;
  const int64_t tasks = std::min(options.tasks.value_or(kMostTasksByDefault),
                                 static_cast<int64_t>(plan.points.size()));
  ASSIGN_OR_RETURN(const int64_t threads, MostThreads(plan));
  const std::string script = folder.Shared("slurm.sh");
  RETURN_IF_ERROR(SaveFile(script, Script(folder, tasks, keep_going)));
  // By this name the tasks can be cancelled even if sbatch never told us their number.
  const std::string job_name = absl::StrFormat("benchsieve-%d-%d", plan.experiment.seed, getpid());
  std::vector<std::string> arguments = {"sbatch",
                                        "--parsable",
                                        "--wait",
                                        "--output=/dev/null",
                                        absl::StrFormat("--array=0-%d", tasks - 1),
                                        absl::StrFormat("--cpus-per-task=%d", threads)};
  arguments.insert(arguments.end(), options.options.begin(), options.options.end());
  arguments.insert(arguments.end(), {"--job-name=" + job_name, script});

  observer.Say(Concat("waiting for ", Counted(tasks, "task"), " of the Slurm job ", job_name));
  Job job = {
      .directory = plan.experiment.directory, .out = Job::Stream::kKeep, .is_user_command = false};
  const absl::StatusOr<JobResult> result = supervisor.RunProgram(job, arguments);
  if (supervisor.interruption() != 0) {
    job.is_cleanup = true;
    job.timeout = std::chrono::seconds(30);
    const absl::StatusOr<JobResult> cancelled =
        supervisor.RunProgram(job, {"scancel", "--name=" + job_name});
    if (!cancelled.ok() || !cancelled->succeeded())
      observer.Say("could not cancel the Slurm job " + job_name);
  }
  RETURN_IF_ERROR(result.status());
  // A job that was accepted has printed its number.
  if (!result->succeeded() && result->out.empty())
    return Error("sbatch %s%s", result->Describe(), result->LastLines());
  return result->succeeded();
}

}  // namespace benchsieve::run
