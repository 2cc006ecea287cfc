// Runs several programs at the same time, perhaps pinned to cores, and measures each of them.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "run/process/core_use.h"
#include "run/process/supervisor.h"

namespace benchsieve::run {

// A program to run, with all that it needs.
struct Invocation {
  std::vector<std::string> arguments;
  std::string directory;
  Environment environment;  // It is added to our own.
  std::optional<int> core;  // If set, the program is pinned to it.
};

struct InvocationResult {
  JobResult job;  // How it ended, and what it printed.
  Seconds wall{};
  Seconds cpu{};  // Of all its threads and of the children that it waited for.
  double peak_bytes = 0;
  CoreUse use;  // Of all programs together, if the options ask for it.
};

struct TogetherOptions {
  std::optional<Seconds> timeout;
  bool watches_core_use = false;  // Watching takes time from the programs.
};

// Returns a result for each invocation, once all have ended. REQUIRES: all are pinned, or none.
absl::StatusOr<std::vector<InvocationResult>> RunTogether(std::span<const Invocation> invocations,
                                                          const TogetherOptions& options,
                                                          Supervisor& supervisor);

// Returns the numbers of the cores that this process may run on.
std::vector<int> UsableCores();

}  // namespace benchsieve::run
