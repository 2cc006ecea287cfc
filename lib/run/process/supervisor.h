// Runs every child process of an experiment, and makes sure that none outlives it.
#pragma once

#include <chrono>
#include <csignal>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "io/descriptor.h"
#include "io/output.h"

namespace benchsieve::run {

using Seconds = std::chrono::duration<double>;
using Environment = std::vector<std::pair<std::string, std::string>>;

struct Job {
  std::string directory = ".";
  std::string input_path = "/dev/null";
  Environment environment;
  std::optional<Seconds> timeout;
  enum class Stream : uint8_t { kDiscard, kWithErrors, kKeep } out = Stream::kDiscard;
  // If set, what the job starts in the background lives on until the supervisor ends.
  bool may_leave_processes = false;
  // If set, the job runs to its end even after an interruption.
  bool is_cleanup = false;
  bool is_user_command = true;  // The output of other jobs, such as git, is never echoed.
};

struct JobResult {
  enum class Kind : uint8_t { kExited, kKilled, kTimedOut, kInterrupted, kUsedTerminal };

  Kind kind = Kind::kExited;
  int code = 0;        // The exit status, or the signal.
  std::string out;     // Standard output, if the job keeps it.
  std::string errors;  // The end of standard error.
  std::string report;  // What the body wrote to its descriptor.

  static JobResult OfWaitStatus(int status);

  bool succeeded() const { return kind == Kind::kExited && code == 0; }
  // Returns a phrase such as `exited with status 3`, `was killed by SIGSEGV` or `timed out`.
  std::string Describe() const;
  // Returns the last 20 lines that the job printed, indented, each after a line feed.
  std::string LastLines() const;
};

// Runs one job at a time, and leaves no process behind: not after a time-out,
// not after Ctrl-C, and not if this process is killed.
//
// While it exists, SIGINT, SIGTERM and SIGHUP do not end this process, but set interruption().
// REQUIRES: no other thread is running, and there is no other supervisor.
class Supervisor {
 public:
  // If `echo` is not null, it gets all that jobs print.
  explicit Supervisor(Output* echo);
  Supervisor(const Supervisor&) = delete;
  Supervisor& operator=(const Supervisor&) = delete;
  ~Supervisor();

  // Runs `body` in a forked child with a process group of its own. The body gets a
  // descriptor for its report, and returns the exit status. After a time-out the group gets
  // SIGTERM, which the child itself has blocked, and two seconds later SIGKILL.
  absl::StatusOr<JobResult> Run(const Job& job, const std::function<int(int report)>& body);

  // Runs a program, which is looked for on the PATH.
  absl::StatusOr<JobResult> RunProgram(const Job& job, const std::vector<std::string>& arguments);

  // Shows what a user's command printed, if the user wants to see that.
  void Echo(std::string_view bytes);

  // Returns the signal that asked us to stop, or 0.
  int interruption();

 private:
  class Watch;

  Output* echo_;
  sigset_t earlier_mask_ = {};
  Descriptor signals_;
  int interruption_ = 0;
  std::set<pid_t> lingering_groups_;
};

}  // namespace benchsieve::run
