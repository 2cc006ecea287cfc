#include "run/process/launcher.h"

#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>

#include "io/descriptor.h"
#include "os/environment.h"
#include "text/strings.h"

namespace benchsieve::run {
namespace {

bool IsExecutable(const std::string& path) {
  struct stat info = {};
  return stat(path.c_str(), &info) == 0 && S_ISREG(info.st_mode) && access(path.c_str(), X_OK) == 0;
}

// posix_spawn would reset each signal's handler in the child, which costs as much as all the rest.
// The child shares errno, so a failure to exec leaves its cause there.
[[gnu::noinline, gnu::no_sanitize_address]] pid_t Spawn(const char* path, char* const* arguments) {
  const pid_t process = vfork();
  if (process == 0) {
    execv(path, arguments);
    _exit(127);
  }
  return process;
}

}  // namespace

std::string FindProgram(const std::string& name) {
  if (name.find('/') != std::string::npos) return IsExecutable(name) ? name : "";
  const std::string_view path = EnvironmentVariable("PATH");
  for (const std::string_view folder : Split(path.empty() ? "/usr/bin:/bin" : path, ':')) {
    std::string file = Concat(folder.empty() ? "." : folder, '/', name);
    if (IsExecutable(file)) return file;
  }
  return "";
}

Program::Program(std::vector<std::string> arguments)
    : arguments_(std::move(arguments)), path_(FindProgram(arguments_.front())) {}

Launcher::Launcher() {
  // Unlike an ignored signal, a handled one is back to its default after exec. This process itself
  // outlives SIGTERM, so that its programs have their time to end.
  for (const int signal : {SIGPIPE, SIGINT, SIGTERM}) std::signal(signal, [](int) {});
  sigset_t none;
  sigemptyset(&none);
  pthread_sigmask(SIG_SETMASK, &none, nullptr);
}

void Launcher::Start(const Program& program, size_t tag) {
  std::vector<char*> arguments;
  arguments.reserve(program.arguments_.size() + 1);
  for (const std::string& argument : program.arguments_)
    arguments.push_back(const_cast<char*>(argument.c_str()));
  arguments.push_back(nullptr);
  Running& running = running_.emplace_back(Running{.tag = tag});
  const char* const path =
      program.path_.empty() && program.arguments_[0].find('/') != std::string::npos
          ? arguments[0]
          : program.path_.c_str();

  errno = 0;
  running.start = std::chrono::steady_clock::now();
  running.process = Spawn(path, arguments.data());
  if (errno != 0) WriteAll(STDERR_FILENO, MessageOf(ErrnoError(arguments[0], "run")) + '\n');
  if (running.process < 0) _exit(127);
}

ProgramExit Launcher::AwaitOne() {
  while (true) {
    ProgramExit finished;
    const pid_t process = wait4(-1, &finished.wait_status, 0, &finished.usage);
    const auto end = std::chrono::steady_clock::now();
    if (process < 0 && errno != EINTR) _exit(1);
    const auto found = std::ranges::find(running_, process, &Running::process);
    if (found == running_.end()) continue;
    finished.tag = found->tag;
    finished.wall = end - found->start;
    running_.erase(found);
    return finished;
  }
}

}  // namespace benchsieve::run
