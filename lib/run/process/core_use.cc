#include "run/process/core_use.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <map>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "io/descriptor.h"
#include "text/number/parse.h"

namespace benchsieve::run {
namespace {

template <typename Visit>
void ForEachEntry(const std::filesystem::path& folder, Visit visit) {
  std::error_code ended;  // A process may end while we look at it.
  for (std::filesystem::directory_iterator entry(folder, ended), end; entry != end;
       entry.increment(ended)) {
    visit(entry->path());
  }
}

std::string HeadOf(const std::filesystem::path& path) {
  char buffer[48];
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  return {buffer, static_cast<size_t>(std::max<ptrdiff_t>(0, ReadSome(file.get(), buffer)))};
}

// The threads that want a core at one moment.
struct Look {
  double time = 0;  // A look stands for the time since the one before, as it may come late.
  std::vector<std::string> threads;
};

class ThreadWatcher {
 public:
  void TakeLook() {
    Look& look = looks_.emplace_back();
    ForEachEntry("/proc", [&](const std::filesystem::path& process) {
      const ParsedNumber<int64_t> id = ParseInteger(process.filename().native());
      if (!id.ok() || id.value == getpid() || getpgid(static_cast<pid_t>(id.value)) != getpgrp())
        return;
      ForEachEntry(process / "task", [&](const auto& thread) { NoteThread(thread, look); });
    });
    const Clock::time_point now = Clock::now();
    look.time = std::chrono::duration<double>(now - std::exchange(last_, now)).count();
  }

  CoreUse Summary() {
    // On a busy machine a runtime's helper threads wait long for a core, though they do little.
    int64_t busiest = 0;
    for (const auto& [thread, time] : cpu_times_) busiest = std::max(busiest, time);
    const auto is_worker = [&](const std::string& thread) {
      return 4 * cpu_times_[thread] >= busiest;
    };
    double all = 0, waiting = 0, wanted = 0;
    int idle_looks = 0;
    for (const auto& [time, threads] : looks_) {
      all += time;
      waiting += threads.empty() ? time : 0;
      idle_looks += threads.empty() ? 1 : 0;
      wanted += static_cast<double>(std::ranges::count_if(threads, is_worker)) * time;
    }
    // A look may come after the end, or miss work that passes from one thread to another.
    constexpr int kMostMisses = 3;
    if (idle_looks <= kMostMisses) all -= std::exchange(waiting, 0);
    return all > 0 ? CoreUse{waiting / all, wanted / all} : CoreUse{};
  }

 private:
  using Clock = std::chrono::steady_clock;

  // `stat` starts with `PID (NAME) STATE`, and `schedstat` with the CPU time in nanoseconds.
  void NoteThread(const std::filesystem::path& thread, Look& look) {
    const std::string stat = HeadOf(thread / "stat");
    const size_t name_end = stat.rfind(')');
    if (name_end == std::string::npos || stat.compare(name_end, 3, ") R") != 0) return;
    const std::string times = HeadOf(thread / "schedstat");
    int64_t& cpu_time = cpu_times_[look.threads.emplace_back(thread.filename())];
    cpu_time = std::max(cpu_time, ParseInteger(times.substr(0, times.find(' '))).value);
  }

  std::vector<Look> looks_;
  std::map<std::string, int64_t> cpu_times_;  // By thread.
  Clock::time_point last_ = Clock::now();
};

}  // namespace

CoreUse WatchCoreUse(const std::stop_token& stop) {
  ThreadWatcher watcher;
  // A long run needs no more looks than a short one.
  for (int looks = 0; !stop.stop_requested(); ++looks) {
    watcher.TakeLook();
    std::this_thread::sleep_for(std::chrono::microseconds(std::min(200 + looks, 5000)));
  }
  return watcher.Summary();
}

}  // namespace benchsieve::run
