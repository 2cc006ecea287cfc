#include "run/process/supervisor.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>

#include "run/process/launcher.h"
#include "text/diagnostic.h"
#include "text/number/parse.h"
#include "text/strings.h"

namespace benchsieve::run {

struct Pipe {
  Descriptor read_end, write_end;

  bool Open() {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) return false;
    read_end = Descriptor(ends[0]);
    write_end = Descriptor(ends[1]);
    return fcntl(ends[0], F_SETFL, O_NONBLOCK) == 0;
  }
};

namespace {

using Clock = std::chrono::steady_clock;

constexpr size_t kKeptErrorBytes = 64 << 10;
constexpr size_t kMostOutputBytes = size_t{512} << 20;
constexpr std::chrono::seconds kTimeToTerminate(2);

enum PipeIndex : uint8_t { kOut, kErrors, kReport, kPipeCount };

// Makes the child kill its whole process group when the parent dies.
void DieWithParent(pid_t parent) {
  std::signal(SIGUSR1, [](int) { kill(0, SIGKILL); });
  prctl(PR_SET_PDEATHSIG, SIGUSR1);
  if (getppid() != parent) _exit(1);
}

[[noreturn]] void BecomeChild(const Job& job, pid_t parent, const Pipe (&pipes)[kPipeCount],
                              bool echoes, const std::function<int(int)>& body) {
  setpgid(0, 0);
  DieWithParent(parent);
  const int null = open("/dev/null", O_RDWR | O_CLOEXEC);
  const bool discards = job.out == Job::Stream::kDiscard && !echoes;
  dup2(open(job.input_path.c_str(), O_RDONLY | O_CLOEXEC), STDIN_FILENO);
  dup2(discards ? null : pipes[job.out == Job::Stream::kKeep ? kOut : kErrors].write_end.get(),
       STDOUT_FILENO);
  dup2(pipes[kErrors].write_end.get(), STDERR_FILENO);
  if (chdir(job.directory.c_str()) != 0) {
    WriteAll(STDERR_FILENO, MessageOf(ErrnoError(job.directory, "enter")) + '\n');
    _exit(126);
  }
  setenv("PWD", job.directory.c_str(), 1);
  for (const auto& [name, value] : job.environment) setenv(name.c_str(), value.c_str(), 1);
  try {
    _exit(body(pipes[kReport].write_end.get()));
  } catch (const std::bad_alloc&) {
    WriteAll(STDERR_FILENO, "out of memory\n");
    _exit(1);
  }
}

}  // namespace

// Collects what one child prints, and waits for its end.
class Supervisor::Watch {
 public:
  Watch(Supervisor& supervisor, const Job& job, pid_t child, Pipe (&pipes)[kPipeCount])
      : supervisor_(supervisor), job_(job), child_(child), pipes_(pipes) {
    if (job.timeout)
      deadline_ = Clock::now() + std::chrono::duration_cast<Clock::duration>(*job.timeout);
  }

  absl::StatusOr<JobResult> Wait() {
    while (!HasEnded()) {
      if (!job_.is_cleanup && supervisor_.interruption() != 0 && !stopped_as_)
        Stop(JobResult::Kind::kInterrupted);
      if (deadline_ && Clock::now() >= *deadline_) Stop(JobResult::Kind::kTimedOut);
      if (WaitsForTerminal()) {
        stopped_as_ = stopped_as_.value_or(JobResult::Kind::kUsedTerminal);
        kill(-child_, SIGKILL);
      }
      if (texts_[kOut].size() > kMostOutputBytes) kill(-child_, SIGKILL);
      Poll();
    }
    // Until the child is reaped, no other group can get its number.
    if (!job_.may_leave_processes || stopped_as_) kill(-child_, SIGKILL);
    int status = 0;
    waitpid(child_, &status, 0);
    if (job_.may_leave_processes && kill(-child_, 0) == 0)
      supervisor_.lingering_groups_.insert(child_);
    for (size_t i = 0; i < kPipeCount; ++i) Drain(i);
    if (texts_[kOut].size() > kMostOutputBytes) {
      return Error("a command printed more than the limit of %d MiB", kMostOutputBytes >> 20);
    }
    JobResult result = JobResult::OfWaitStatus(status);
    result.kind = stopped_as_.value_or(result.kind);
    result.out = std::move(texts_[kOut]);
    result.errors = std::move(texts_[kErrors]);
    result.report = std::move(texts_[kReport]);
    return result;
  }

 private:
  bool HasEnded() const {
    siginfo_t info = {};
    return waitid(P_PID, static_cast<id_t>(child_), &info, WEXITED | WNOHANG | WNOWAIT) != 0 ||
           info.si_pid != 0;
  }

  // A job runs in the background, so Linux stops its whole group when it reads the terminal or
  // turns the echo off. A session of its own would do too, but sudo would forget the user's
  // password.
  bool WaitsForTerminal() const {
    siginfo_t info = {};
    return waitid(P_PID, static_cast<id_t>(child_), &info, WSTOPPED | WNOHANG | WNOWAIT) == 0 &&
           info.si_pid != 0 && (info.si_status == SIGTTIN || info.si_status == SIGTTOU);
  }

  // Sends SIGTERM the first time, and SIGKILL after that.
  void Stop(JobResult::Kind kind) {
    kill(-child_, stopped_as_ ? SIGKILL : SIGTERM);
    if (!stopped_as_) stopped_as_ = kind;
    deadline_ = Clock::now() + kTimeToTerminate;
  }

  void Poll() {
    pollfd requests[kPipeCount + 1];
    for (size_t i = 0; i < kPipeCount; ++i) requests[i] = {pipes_[i].read_end.get(), POLLIN};
    requests[kPipeCount] = {supervisor_.signals_.get(), POLLIN};
    // Reading a signal takes it away, and one of them may have been the child's end.
    if (HasEnded() || WaitsForTerminal()) return;
    int64_t wait_ms = 60'000;
    if (deadline_) {
      wait_ms = std::clamp<int64_t>(
          std::chrono::ceil<std::chrono::milliseconds>(*deadline_ - Clock::now()).count(), 0,
          wait_ms);
    }
    poll(requests, std::size(requests), static_cast<int>(wait_ms));
    for (size_t i = 0; i < kPipeCount; ++i) {
      if (requests[i].revents != 0) Drain(i);
    }
    supervisor_.interruption();
  }

  // Reads no more than a pipe holds, so that a flood cannot keep us from the deadline.
  void Drain(size_t index) {
    char buffer[64 << 10];
    Descriptor& pipe = pipes_[index].read_end;
    const ssize_t count = pipe.is_open() ? read(pipe.get(), buffer, sizeof buffer) : -1;
    if (count == 0) pipe = Descriptor();
    if (count <= 0) return;
    const std::string_view bytes(buffer, static_cast<size_t>(count));
    std::string& text = texts_[index];
    text += bytes;
    if (index == kErrors && text.size() > 2 * kKeptErrorBytes)
      text.erase(0, text.size() - kKeptErrorBytes);
    if (index != kReport && job_.is_user_command) supervisor_.Echo(bytes);
  }

  Supervisor& supervisor_;
  const Job& job_;
  pid_t child_;
  Pipe (&pipes_)[kPipeCount];
  std::string texts_[kPipeCount];
  std::optional<Clock::time_point> deadline_;
  std::optional<JobResult::Kind> stopped_as_;
};

Supervisor::Supervisor(Output* echo) : echo_(echo) {
  sigset_t watched;
  sigemptyset(&watched);
  for (const int signal : {SIGINT, SIGTERM, SIGQUIT, SIGCHLD}) sigaddset(&watched, signal);
  // Under nohup a hang-up is not meant for us.
  struct sigaction hangup = {};
  if (sigaction(SIGHUP, nullptr, &hangup) == 0 && hangup.sa_handler != SIG_IGN)
    sigaddset(&watched, SIGHUP);
  std::signal(SIGCHLD, SIG_DFL);
  pthread_sigmask(SIG_BLOCK, &watched, &earlier_mask_);
  signals_ = Descriptor(signalfd(-1, &watched, SFD_NONBLOCK | SFD_CLOEXEC));
}

Supervisor::~Supervisor() {
  for (const pid_t group : lingering_groups_) kill(-group, SIGKILL);
  interruption();
  pthread_sigmask(SIG_SETMASK, &earlier_mask_, nullptr);
}

void Supervisor::Echo(std::string_view bytes) {
  if (echo_ == nullptr) return;
  echo_->Write(bytes);
  echo_->Flush().IgnoreError();
}

int Supervisor::interruption() {
  for (signalfd_siginfo info; read(signals_.get(), &info, sizeof info) == sizeof info;) {
    if (info.ssi_signo != SIGCHLD && interruption_ == 0)
      interruption_ = static_cast<int>(info.ssi_signo);
  }
  return interruption_;
}

absl::StatusOr<JobResult> Supervisor::Run(const Job& job, const std::function<int(int)>& body) {
  if (!job.is_cleanup && interruption() != 0)
    return JobResult{.kind = JobResult::Kind::kInterrupted};
  // Once a group is empty, its number may go to a process that is not ours.
  std::erase_if(lingering_groups_, [](pid_t group) { return kill(-group, 0) != 0; });
  Pipe pipes[kPipeCount];
  if (!signals_.is_open() || !std::ranges::all_of(pipes, &Pipe::Open))
    return ErrnoError("a child process", "start");
  const pid_t parent = getpid();
  const pid_t child = fork();
  if (child < 0) return ErrnoError("a child process", "start");
  if (child == 0) BecomeChild(job, parent, pipes, echo_ != nullptr, body);
  setpgid(child, child);
  for (Pipe& pipe : pipes) pipe.write_end = Descriptor();
  return Watch(*this, job, child, pipes).Wait();
}

absl::StatusOr<JobResult> Supervisor::RunProgram(const Job& job,
                                                 const std::vector<std::string>& arguments) {
  ASSIGN_OR_RETURN(JobResult result, Run(job, [&](int report) {
                     Launcher launcher;
                     launcher.Start(Program(arguments));
                     return WriteAll(report, std::to_string(launcher.AwaitOne().wait_status)) ? 0
                                                                                              : 1;
                   }));
  if (result.succeeded()) {
    const JobResult program =
        JobResult::OfWaitStatus(static_cast<int>(ParseInteger(result.report).value));
    result.kind = program.kind;
    result.code = program.code;
  }
  return result;
}

JobResult JobResult::OfWaitStatus(int status) {
  return WIFSIGNALED(status) ? JobResult{Kind::kKilled, WTERMSIG(status)}
                             : JobResult{Kind::kExited, WEXITSTATUS(status)};
}

std::string JobResult::Describe() const {
  if (kind == Kind::kExited) return "exited with status " + std::to_string(code);
  if (kind == Kind::kUsedTerminal) {
    return "asked for input at the terminal, where nobody can answer during a run; pipe the answer "
           "in, or log in beforehand, as with `sudo -v` or `ssh-add`";
  }
  if (kind != Kind::kKilled) return kind == Kind::kTimedOut ? "timed out" : "was interrupted";
  const char* const name = sigabbrev_np(code);
  return name == nullptr ? "was killed by signal " + std::to_string(code)
                         : Concat("was killed by SIG", name);
}

std::string JobResult::LastLines() const {
  constexpr size_t kMostLines = 20;
  const std::string_view tail =
      std::string_view(out).substr(out.size() - std::min(out.size(), kKeptErrorBytes));
  std::vector<std::string_view> lines;
  for (const std::string_view text : {TrimRight(tail), TrimRight(errors)}) {
    if (text.empty()) continue;
    const std::vector<std::string_view> more = Split(text, '\n');
    lines.insert(lines.end(), more.begin(), more.end());
  }
  std::string shown;
  for (const std::string_view line : std::span(lines).last(std::min(lines.size(), kMostLines))) {
    Append(shown, "\n  | ", Printable(Shortened(TrimRight(line), 1000)));
  }
  return shown;
}

}  // namespace benchsieve::run
