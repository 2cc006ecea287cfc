// Runs a sample's programs inside a child of the Supervisor, and reports their times to the parent.
#pragma once

#include <set>
#include <span>
#include <string>
#include <vector>

#include "run/workloads/workload.h"

namespace benchsieve::run {

struct TimedBatch {
  // The arguments of each call of the first step, then those of the second step, and so on.
  std::vector<std::vector<std::string>> programs;
  std::vector<std::set<int64_t>> ok_exits;  // For each call.
  bool parallel_steps = false;
  bool parallel_calls = false;
  size_t most_at_once = 1;
  std::span<const std::string> counters;
  // If there are any, each program's standard output goes to its own of these descriptors.
  std::vector<int> outputs;
};

struct BatchReport {
  // The total comes first. Unless anything ran in parallel, one for each call follows.
  std::vector<Timing> timings;
  std::optional<std::pair<size_t, JobResult>> failure;  // Which program, and how it ended.
};

// This is the body of the child. It writes what ParseBatchReport reads to the descriptor `report`.
int RunTimedBatch(const TimedBatch& batch, int report);

BatchReport ParseBatchReport(const TimedBatch& batch, std::string_view report);

}  // namespace benchsieve::run
