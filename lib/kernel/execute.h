// Makes the calls of a plan and times them. A kernel that crashes takes this process with it, so
// callers fork first.
#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include "kernel/library.h"
#include "kernel/memory.h"

namespace benchsieve::kernel {

struct ExecuteOptions {
  int64_t warmup = 1;  // Repetitions that are not timed.
  std::chrono::nanoseconds min_time = std::chrono::milliseconds(10);
  size_t workers = 1;  // The most threads of a parallel plan.

  // These start and stop counters, just outside each timed stretch. `part` is an index of
  // Timing::parts.
  std::function<void()> before_timing;
  std::function<void(size_t part)> after_timing;

  // Empty, or a byte for each of the plan's calls that is not zero while the call runs.
  // In memory that another process shares, it tells which call crashed.
  std::span<std::byte> running;

  std::chrono::steady_clock::time_point (*now)() = [] { return std::chrono::steady_clock::now(); };
};

struct Timing {
  int64_t repetitions = 0;
  // The total time of each of Plan::kernels over all repetitions. A parallel plan has only one
  // part, which covers all its calls.
  std::vector<std::chrono::nanoseconds> parts;
};

// Repeats the plan's calls, at least once, until `min_time` has been timed. Fails if a symbol is
// missing or an `info` is not 0. `memory` is left as the last repetition left it.
absl::StatusOr<Timing> Execute(const Plan& plan, const Library& library, const Memory& memory,
                               const ExecuteOptions& options);

}  // namespace benchsieve::kernel
