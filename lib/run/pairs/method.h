// Chooses how to measure a benchmark, from what it does when it runs alone.
//
// A shared machine changes its speed within milliseconds, and each core differently. Two programs
// that run at once on one core take turns every few milliseconds, so their CPU times cancel that
// best. But CPU time is the wrong measure for some benchmarks. Those run one right after the other,
// and the harness's own figure counts.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "run/pairs/benchmark_runner.h"

namespace benchsieve::run {

// Go runs one iteration first if it is asked for more, so only from two on is the set-up the same.
constexpr int64_t kOverheadIterations = 2;

// Each but the first is a reason for adjacent pairs. The later of two reasons wins.
enum class Pairing : uint8_t {
  kOneCore,
  kNoCpuTime,
  kRunsOnlyAlone,
  kUntimedWork,
  kWaits,
  kParallel
};

// Such as `in turns, as it waits`.
std::string_view Describe(Pairing pairing);

struct Method {
  Pairing pairing = Pairing::kOneCore;
  int64_t iterations = 1;  // For a harness that takes a count.
  // The process's CPU time includes its start and its set-up. A run of this many iterations shows
  // how much that is. It is 0 if they are too small a part to matter, or the harness has a CPU
  // clock.
  int64_t overhead_iterations = 0;
  // It turns CPU time on one core into the time of the benchmark running alone, which is less if a
  // garbage collector works beside it.
  double scale = 1;
  HarnessFigures alone;
  // Its pairs may run while other pairs have the other cores.
  bool shares_machine = false;
};

absl::StatusOr<Method> ChooseMethod(const BenchmarkOnSide& side, BenchmarkRunner& runner);

// Returns a method that suits both sides, since the change may be just that one of them waits.
Method CommonMethod(const Sided<Method>& methods);

struct PairOrder {
  Sided<BenchmarkOnSide> sides;
  const Method* method = nullptr;
};

// Measures each pair once, all at the same time, and each on a core of its own.
// REQUIRES: their pairing is kOneCore, and the runner has a lane for each.
absl::StatusOr<std::vector<Sided<HarnessFigures>>> MeasureOnOwnCores(
    std::span<const PairOrder> pairs, int layout, BenchmarkRunner& runner);

// Measures both sides once. The figures of the result have the time of one iteration in `ns`.
// If the two cannot run at the same time, it changes the method.
absl::StatusOr<Sided<HarnessFigures>> MeasurePair(const Sided<BenchmarkOnSide>& sides, int layout,
                                                  Method& method, BenchmarkRunner& runner);

}  // namespace benchsieve::run
