// Starting and timing programs, from inside a Supervisor's child.
//
// That child is small and does nothing else. So no time of ours is measured but that of vfork, exec
// and wait, and the peak memory that Linux passes on from a parent is little.
#pragma once

#include <sys/resource.h>
#include <sys/types.h>

#include <chrono>
#include <string>
#include <vector>

namespace benchsieve::run {

// The file that the PATH has for a name, or an empty text.
std::string FindProgram(const std::string& name);

// Arguments made ready for exec.
class Program {
 public:
  explicit Program(std::vector<std::string> arguments);

 private:
  friend class Launcher;

  std::vector<std::string> arguments_;
  std::string path_;
};

struct ProgramExit {
  size_t tag = 0;
  int wait_status = 0;
  std::chrono::nanoseconds wall{};
  rusage usage = {};
};

class Launcher {
 public:
  // Lets the programs have every signal that this process ignores or blocks.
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
