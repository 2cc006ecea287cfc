#include "run/process/supervised_git.h"

namespace benchsieve::run {

git::Repository SupervisedRepository(const std::string& directory, Supervisor& supervisor) {
  const auto runner = [directory, &supervisor](
                          const git::ProcessRequest& request) -> absl::StatusOr<git::ProcessReply> {
    const Job job = {.directory = directory,
                     .input_path = request.input_path,
                     .out = Job::Stream::kKeep,
                     .is_cleanup = request.is_cleanup,
                     .is_user_command = false};
    ASSIGN_OR_RETURN(JobResult result, supervisor.RunProgram(job, request.arguments));
    if (result.succeeded()) return git::ProcessReply{std::move(result.out)};
    return git::ProcessReply{.failure = result.Describe() + result.LastLines()};
  };
  return git::Repository(directory, runner);
}

}  // namespace benchsieve::run
