#include "git/repository.h"

#include "io/save.h"
#include "io/source.h"
#include "io/temporary.h"
#include "os/process.h"
#include "text/strings.h"

namespace benchsieve::git {

absl::StatusOr<ProcessReply> RunAndWait(const ProcessRequest& request) {
  // RunProcess has one pipe, so a shell sends standard error to a file.
  TemporaryFolder folder;
  ASSIGN_OR_RETURN(const std::string path, folder.Make());
  const std::string errors_path = path + "/errors";
  std::vector<std::string> command = {"/bin/sh", "-c", R"(exec "$@" 2>"$0")", errors_path};
  command.insert(command.end(), request.arguments.begin(), request.arguments.end());
  ASSIGN_OR_RETURN(ProcessOutcome outcome,
                   RunProcess(std::move(command), {.input_path = request.input_path,
                                                   .most_output_bytes = size_t{1} << 30}));
  if (outcome.status == 0) return ProcessReply{std::move(outcome.output)};
  ASSIGN_OR_RETURN(const std::string errors, ReadFile(errors_path));
  return ProcessReply{.failure = Concat("failed", errors.empty() ? "" : ": ", Trim(errors))};
}

absl::StatusOr<std::string> Repository::Git(const std::vector<std::string>& arguments,
                                            const CallOptions& options) const {
  // A git hook that calls us has set these three variables. They would win over the directory, and
  // make the checkout of a worktree overwrite the user's own index.
  std::vector<std::string> command = {"env",           "-u", "GIT_DIR",       "-u",
                                      "GIT_WORK_TREE", "-u", "GIT_INDEX_FILE"};
  if (options.is_offline) command.emplace_back("GIT_NO_LAZY_FETCH=1");
  if (!options.may_prompt) command.emplace_back("GIT_TERMINAL_PROMPT=0");
  command.insert(command.end(), options.environment.begin(), options.environment.end());
  command.insert(command.end(), {"GIT_OPTIONAL_LOCKS=0", "git", "-C", directory_, "-c",
                                 "core.hooksPath=/dev/null"});
  command.insert(command.end(), arguments.begin(), arguments.end());

  ProcessRequest request = {.arguments = std::move(command), .is_cleanup = options.is_cleanup};
  TemporaryFolder folder;
  if (!options.input.empty()) {
    ASSIGN_OR_RETURN(const std::string path, folder.Make());
    request.input_path = path + "/input";
    RETURN_IF_ERROR(SaveFile(request.input_path, options.input));
  }
  ASSIGN_OR_RETURN(ProcessReply reply, runner_(request));
  if (!reply.failure.empty()) return Error("`git %s` %s", Join(arguments, " "), reply.failure);
  if (reply.output.ends_with('\n')) reply.output.pop_back();
  return std::move(reply.output);
}

}  // namespace benchsieve::git
