#include "run/process/core_use.h"

#include <fcntl.h>
#include <unistd.h>

#include <chrono>
#include <filesystem>
#include <thread>
#include <utility>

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

// The file starts with `PID (NAME) STATE`, and a name has at most 15 bytes.
bool WantsCore(const std::filesystem::path& thread) {
  char buffer[48];
  const Descriptor file(open((thread / "stat").c_str(), O_RDONLY | O_CLOEXEC));
  const std::string_view text(buffer, std::max<ptrdiff_t>(0, ReadSome(file.get(), buffer)));
  const size_t name_end = text.rfind(')');
  return name_end != std::string_view::npos && text.substr(name_end).starts_with(") R");
}

int ThreadsThatWantCore() {
  int count = 0;
  ForEachEntry("/proc", [&](const std::filesystem::path& process) {
    const ParsedNumber<int64_t> id = ParseInteger(process.filename().native());
    if (!id.ok() || id.value == getpid() || getpgid(static_cast<pid_t>(id.value)) != getpgrp())
      return;
    ForEachEntry(process / "task", [&](const auto& thread) { count += WantsCore(thread) ? 1 : 0; });
  });
  return count;
}

}  // namespace

CoreUse WatchCoreUse(const std::stop_token& stop) {
  // A look stands for the time since the one before, since looks come late on a busy machine.
  using Clock = std::chrono::steady_clock;
  double busy = 0, waiting = 0, wanted = 0;
  int idle_looks = 0;
  for (Clock::time_point last = Clock::now(); !stop.stop_requested();) {
    const int threads = ThreadsThatWantCore();
    const Clock::time_point now = Clock::now();
    const double time = std::chrono::duration<double>(now - std::exchange(last, now)).count();
    // The last look may come when the program has ended.
    if (stop.stop_requested()) break;
    (threads == 0 ? waiting : busy) += time;
    idle_looks += threads == 0 ? 1 : 0;
    wanted += threads * time;
    std::this_thread::sleep_for(std::chrono::microseconds(200));
  }
  // A look is not one instant, so it can miss work that passes from one thread to another.
  constexpr int kMostMisses = 2;
  return {idle_looks > kMostMisses ? waiting / (waiting + busy) : 0, busy > 0 ? wanted / busy : 1};
}

}  // namespace benchsieve::run
