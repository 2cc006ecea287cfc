// Finds out if a program waits or uses several cores, by looking at its threads again and again.
// Unlike the ratio of CPU time to elapsed time, this does not change when other jobs hold the
// cores, because a thread that wants a core counts whether it has one or not.
#pragma once

#include <stop_token>

namespace benchsieve::run {

struct CoreUse {
  double waiting = 0;  // The share of its time in which no thread wanted a core.
  // How many threads wanted one, on average over all of its time. So threads that wake together
  // for a moment, as a runtime's do after a sleep, count for little.
  double cores = 1;
};

// Watches the other processes of this process's group, until it is asked to stop.
CoreUse WatchCoreUse(const std::stop_token& stop);

}  // namespace benchsieve::run
