#include "run/pairs/method.h"

#include <algorithm>
#include <cmath>

#include "record/unit.h"

namespace benchsieve::run {
namespace {

// Go runs one iteration first if it is asked for more, so only from two on is the set-up the same.
constexpr int64_t kOverheadIterations = 2;
constexpr int64_t kLeastIterations = 6;
// A change is understated by the share of the CPU time that is not timed.
constexpr double kLeastTimedShare = 0.85;

Pairing PairingFor(const CoreUse& use) {
  constexpr double kMostCores = 1.3;
  constexpr double kMostWaiting = 0.02;
  return use.cores > kMostCores       ? Pairing::kParallel
         : use.waiting > kMostWaiting ? Pairing::kWaits
                                      : Pairing::kOneCore;
}

// The harness finds its own count, and may report the CPU time of the timed part.
absl::StatusOr<Method> ChooseByTime(const BenchmarkOnSide& side, BenchmarkRunner& runner) {
  const SampleOrder order = {.time = side.suite->traits().sample_time};
  Method method = {.pairing = Pairing::kParallel};
  // A hiccup can look like waiting, but only a real reason shows twice.
  for (int attempt = 0; attempt < 2 && method.pairing > Pairing::kNoCpuTime; ++attempt) {
    ASSIGN_OR_RETURN(const BenchmarkRun run,
                     runner.RunAlone(side, order, /*watches_core_use=*/true));
    const HarnessFigures& figures = method.alone = run.figures;
    Pairing pairing = PairingFor(run.use);
    if (figures.cpu_ns) {
      // What the process does outside the timed part does not matter. If the two clocks are far
      // apart, other threads do the work, or the benchmark takes its own time.
      const double ratio = figures.ns / *figures.cpu_ns;
      if (pairing == Pairing::kWaits && ratio < 1.02) pairing = Pairing::kOneCore;
      if (ratio > 3 || ratio < 0.8) pairing = std::max(pairing, Pairing::kUntimedWork);
    } else {
      pairing = std::max(pairing, Pairing::kNoCpuTime);
    }
    method.pairing = std::min(method.pairing, pairing);
  }
  return method;
}

// The harness runs a given count, so the CPU time of the whole process can serve.
absl::StatusOr<Method> ChooseByCount(const BenchmarkOnSide& side, BenchmarkRunner& runner) {
  const double target_ns = side.suite->traits().sample_time.count() * 1e9;
  ASSIGN_OR_RETURN(BenchmarkRun run, runner.RunAlone(side, {}, /*watches_core_use=*/true));
  if (run.figures.ns >= target_ns) {
    const bool is_mostly_timed = run.figures.ns >= kLeastTimedShare * run.wall_ns;
    return Method{.pairing = std::max(PairingFor(run.use),
                                      is_mostly_timed ? Pairing::kOneCore : Pairing::kUntimedWork),
                  .alone = run.figures};
  }

  Method method = {.iterations = kOverheadIterations, .overhead_iterations = kOverheadIterations};
  ASSIGN_OR_RETURN(const BenchmarkRun overhead,
                   runner.RunAlone(side, {.iterations = kOverheadIterations}));
  // The first iterations are slow, so the count is found in steps. Untimed work counts too, or a
  // benchmark that stops its timer would run for very long.
  run = overhead;
  double timed_ns = 0, spent_ns = 0;
  int64_t next = 0;
  while (true) {
    const auto count = static_cast<double>(method.iterations);
    timed_ns = run.figures.ns * count;
    const double extra_ns = run.wall_ns - overhead.wall_ns;
    spent_ns = std::max(timed_ns, extra_ns > overhead.wall_ns ? extra_ns : 0);
    constexpr double kMostGrowth = 200;
    next = std::max<int64_t>(kLeastIterations,
                             std::llround(count * std::min(kMostGrowth, target_ns / spent_ns)));
    constexpr int64_t kMostIterations = 1'000'000'000;
    if (method.iterations >= kLeastIterations &&
        (spent_ns > target_ns / 3 || next > kMostIterations))
      break;
    method.iterations = next;
    ASSIGN_OR_RETURN(run, runner.RunAlone(side, {.iterations = method.iterations}));
  }
  method.alone = run.figures;
  method.iterations = next;
  if (const double cpu_ns = run.cpu_ns - overhead.cpu_ns; cpu_ns > timed_ns)
    method.scale = timed_ns / cpu_ns;
  if (overhead.cpu_ns > target_ns / 2 + kOverheadIterations * run.figures.ns)
    method.pairing = Pairing::kUntimedWork;

  // A hiccup can look like waiting or like untimed work, but only a real reason shows twice.
  Pairing probed = Pairing::kParallel;
  for (int attempt = 0; attempt < 2 && probed != Pairing::kOneCore; ++attempt) {
    ASSIGN_OR_RETURN(run, runner.RunAlone(side, {.iterations = method.iterations, .is_probe = true},
                                          /*watches_core_use=*/true));
    timed_ns = run.figures.ns * static_cast<double>(method.iterations - kOverheadIterations);
    // The start-up varies, so half as much again is allowed for.
    const bool is_mostly_timed =
        timed_ns >= kLeastTimedShare * (run.wall_ns - 1.5 * overhead.wall_ns);
    probed = std::min(
        probed,
        std::max(PairingFor(run.use), is_mostly_timed ? Pairing::kOneCore : Pairing::kUntimedWork));
  }
  method.pairing = std::max(method.pairing, probed);
  return method;
}

// `sides` is in the order in which they start, and so is the result.
absl::StatusOr<Sided<HarnessFigures>> MeasureOnOneCore(const Sided<BenchmarkOnSide>& sides,
                                                       SampleOrder order, const Method& method,
                                                       BenchmarkRunner& runner) {
  ASSIGN_OR_RETURN(const std::vector<BenchmarkRun> runs, runner.Run(sides, order));
  std::vector<BenchmarkRun> overheads(2);
  if (method.overhead_iterations > 0) {
    order.iterations = method.overhead_iterations;
    ASSIGN_OR_RETURN(overheads, runner.Run(sides, order));
  }
  Sided<HarnessFigures> pair;
  for (size_t i = 0; i < 2; ++i) {
    pair[i] = runs[i].figures;
    const auto count = static_cast<double>(method.iterations - method.overhead_iterations);
    pair[i].ns =
        pair[i].cpu_ns.value_or(method.scale * (runs[i].cpu_ns - overheads[i].cpu_ns) / count);
    // The harness's other times and rates include the other side's turns.
    std::erase_if(pair[i].others,
                  [](const auto& other) { return IsTime(other.first) || IsRate(other.first); });
  }
  return pair;
}

absl::StatusOr<Sided<HarnessFigures>> MeasureAdjacent(const Sided<BenchmarkOnSide>& sides,
                                                      const SampleOrder& order,
                                                      BenchmarkRunner& runner) {
  Sided<HarnessFigures> pair;
  for (size_t i = 0; i < 2; ++i) {
    ASSIGN_OR_RETURN(BenchmarkRun run, runner.RunAlone(sides[i], order));
    pair[i] = std::move(run.figures);
  }
  return pair;
}

}  // namespace

std::string_view Describe(Pairing pairing) {
  constexpr std::string_view kTexts[] = {"at once on one core",
                                         "in turns, as the harness reports no CPU time",
                                         "in turns, as it cannot run twice at once",
                                         "in turns, as much of its work is untimed",
                                         "in turns, as it waits",
                                         "in turns, as it uses several cores"};
  return kTexts[static_cast<size_t>(pairing)];
}

absl::StatusOr<Method> ChooseMethod(const BenchmarkOnSide& side, BenchmarkRunner& runner) {
  return side.suite->traits().takes_count ? ChooseByCount(side, runner)
                                          : ChooseByTime(side, runner);
}

Method CommonMethod(const Sided<Method>& methods) {
  const auto& [base, next] = methods;
  Method common = base;
  common.pairing = std::max(base.pairing, next.pairing);
  common.iterations = std::min(base.iterations, next.iterations);
  common.overhead_iterations = std::min(base.overhead_iterations, next.overhead_iterations);
  // One iteration of the slower side fills a sample, and the other's start-up would swamp its own.
  if (base.overhead_iterations != next.overhead_iterations)
    common.pairing = std::max(common.pairing, Pairing::kUntimedWork);
  return common;
}

absl::StatusOr<Sided<HarnessFigures>> MeasurePair(const Sided<BenchmarkOnSide>& sides, int layout,
                                                  Method& method, BenchmarkRunner& runner) {
  runner.ChooseCore();
  const size_t first = runner.Random() % 2;
  const Sided<BenchmarkOnSide> in_order = {sides[first], sides[1 - first]};
  SampleOrder order = {.layout = layout,
                       .iterations = method.iterations,
                       .time = sides[kBase].suite->traits().sample_time,
                       .is_pinned = method.pairing < Pairing::kWaits};
  absl::StatusOr<Sided<HarnessFigures>> pair;
  if (method.pairing == Pairing::kOneCore) {
    pair = MeasureOnOneCore(in_order, order, method, runner);
    // It ran alone, so the two may want the same port or file.
    if (runner.FailureIn(pair.status()) != nullptr) method.pairing = Pairing::kRunsOnlyAlone;
  }
  if (method.pairing != Pairing::kOneCore) pair = MeasureAdjacent(in_order, order, runner);
  if (pair.ok() && first != kBase) std::swap((*pair)[0], (*pair)[1]);
  return pair;
}

}  // namespace benchsieve::run
