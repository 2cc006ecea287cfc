// Starts programs and times them, from inside a child of the Supervisor.
//
// That child is small and does nothing else. So a time includes nothing of ours but vfork, exec and
// wait, and a program inherits only a small peak memory from its parent.
#pragma once

#include <sys/resource.h>
#include <sys/types.h>

#include <chrono>
#include <string>
#include <vector>

namespace benchsieve::run {

// Returns the file that the PATH has for a name, or an empty text.
std::string FindProgram(const std::string& name);

// A command whose program has been looked up, so that the search is not timed.
class Program {
 public:
  explicit Program(std::vector<std::string> arguments);

 private:
  friend class Launcher;

  std::vector<std::string> arguments_;
  std::string path_;
};

struct ProgramExit {
  size_t tag = 0;  // As given to Start.
  int wait_status = 0;
  std::chrono::nanoseconds wall{};
  rusage usage = {};
};

class Launcher {
 public:
  // Resets the signals that this process ignores or blocks, so that its programs receive them.
  Launcher();

  // A program that cannot be started says why on standard error, and exits with 127.
  void Start(const Program& program, size_t tag = 0);

  size_t running() const { return running_.size(); }

  // REQUIRES: running() > 0.
  ProgramExit AwaitOne();

 private:
  struct Running {
    pid_t process;
    size_t tag;
    std::chrono::steady_clock::time_point start;
  };

  std::vector<Running> running_;
};

}  // namespace benchsieve::run
