#include "os/process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>

#include "io/descriptor.h"

extern char** environ;

namespace benchsieve {
namespace {

absl::StatusOr<pid_t> Spawn(std::vector<std::string>& arguments, const ProcessOptions& options,
                            int capture_fd) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (const int fd : {STDOUT_FILENO, STDERR_FILENO}) {
    if ((fd == STDOUT_FILENO ? options.out : options.err) == ProcessOptions::Stream::kCapture) {
      posix_spawn_file_actions_adddup2(&actions, capture_fd, fd);
    } else {
      posix_spawn_file_actions_addopen(&actions, fd, "/dev/null", O_WRONLY, 0);
    }
  }
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, options.input_path.c_str(), O_RDONLY, 0);
  posix_spawn_file_actions_addchdir_np(&actions, options.directory.c_str());

  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGPIPE);
  posix_spawnattr_setsigdefault(&attributes, &signals);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);

  std::vector<char*> argv(arguments.size() + 1);
  for (size_t i = 0; i < arguments.size(); ++i) argv[i] = arguments[i].data();
  pid_t child = 0;
  const int error = posix_spawnp(&child, argv[0], &actions, &attributes, argv.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error == 0) return child;
  errno = error;
  return ErrnoError(arguments[0], "start in " + options.directory);
}

absl::Status Collect(int fd, size_t most_bytes, std::string& output) {
  char buffer[size_t{1} << 16];
  while (const ptrdiff_t count = ReadSome(fd, buffer)) {
    if (count < 0) return ErrnoError("a command's output", "read");
    output.append(buffer, count);
    if (output.size() > most_bytes) {
      return Error("the command wrote more than the limit of %d bytes", most_bytes);
    }
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<ProcessOutcome> RunProcess(std::vector<std::string> arguments,
                                          const ProcessOptions& options) {
  int ends[2];
  if (pipe(ends) != 0) return ErrnoError(arguments[0], "start");
  const Descriptor reader(ends[0]);
  Descriptor writer(ends[1]);
  for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
  ASSIGN_OR_RETURN(const pid_t child, Spawn(arguments, options, writer.get()));
  writer = Descriptor();

  ProcessOutcome outcome;
  const absl::Status collected = Collect(reader.get(), options.most_output_bytes, outcome.output);
  if (!collected.ok()) kill(child, SIGKILL);
  int status = 0;
  while (waitpid(child, &status, 0) < 0) {
    if (errno != EINTR) return ErrnoError(arguments[0], "wait");
  }
  RETURN_IF_ERROR(collected);
  outcome.status = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
  return outcome;
}

}  // namespace benchsieve
