#include "run/process/open_watch.h"

#include <sys/inotify.h>
#include <unistd.h>

namespace benchsieve::run {

OpenWatch::OpenWatch() : events_(inotify_init1(IN_NONBLOCK | IN_CLOEXEC)) {}

bool OpenWatch::Add(const std::string& path, const std::string& label) {
  // A watch ends with its first event, so it cannot slow a benchmark or flood the queue.
  const int watch = inotify_add_watch(events_.get(), path.c_str(), IN_OPEN | IN_ONESHOT);
  if (watch >= 0) labels_.emplace(watch, label);
  return watch >= 0;
}

std::set<std::string> OpenWatch::Opened() {
  std::set<std::string> opened;
  // Events of files, unlike those of folders, have no name after them.
  for (inotify_event event; read(events_.get(), &event, sizeof event) == sizeof event;) {
    if ((event.mask & IN_OPEN) == 0) continue;
    for (auto [label, end] = labels_.equal_range(event.wd); label != end; ++label)
      opened.insert(label->second);
  }
  return opened;
}

}  // namespace benchsieve::run
