#include "run/pairs/method.h"

#include <algorithm>
#include <cmath>

#include "record/unit.h"

namespace benchsieve::run {
namespace {

constexpr int64_t kLeastIterations = 6;
// A change is understated by the share of the CPU time that is not timed.
constexpr double kLeastTimedShare = 0.85;

// Several copies of a larger benchmark could run out of memory together.
bool IsSmall(const BenchmarkRun& run) { return run.peak_bytes < 512e6; }

bool Waits(const BenchmarkRun& run) { return run.use.waiting > 0.02; }

// More CPU time than elapsed time is proof, but other jobs can hide it. They also make a runtime's
// threads queue up, so the count of those must be clearly above one.
bool UsesSeveralCores(const BenchmarkRun& run) {
  return run.cpu_ns > 1.25 * run.wall_ns || run.use.cores > 1.6;
}

Pairing PairingFor(const BenchmarkRun& run) {
  return UsesSeveralCores(run) ? Pairing::kParallel
         : Waits(run)          ? Pairing::kWaits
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
    // A plain command may well write files, which a second copy would spoil.
    method.shares_machine = IsSmall(run) && !side.suite->traits().is_timed_from_outside;
    Pairing pairing = PairingFor(run);
    if (figures.cpu_ns) {
      // What the process does outside the timed part does not matter. If the two clocks are far
      // apart, other threads do the work, or the benchmark takes its own time.
      const double ratio = figures.ns / *figures.cpu_ns;
      if (pairing == Pairing::kWaits && ratio < 1.02) pairing = Pairing::kOneCore;
      if (ratio > 3 || ratio < 0.8) pairing = std::max(pairing, Pairing::kUntimedWork);
    } else if (!side.suite->traits().has_cpu_clock) {
      pairing = std::max(pairing, Pairing::kNoCpuTime);
    }
    method.pairing = std::min(method.pairing, pairing);
  }
  return method;
}

// A hiccup can look like any of the reasons for taking turns, but only a real one shows every time.
constexpr int kAttempts = 3;

absl::StatusOr<Pairing> ProbeCores(const BenchmarkOnSide& side, int64_t iterations,
                                   BenchmarkRunner& runner) {
  for (int attempt = 0; attempt < kAttempts; ++attempt) {
    ASSIGN_OR_RETURN(const BenchmarkRun run,
                     runner.RunAlone(side, {.iterations = 2 * iterations, .is_probe = true},
                                     /*watches_core_use=*/true));
    if (!UsesSeveralCores(run)) return Pairing::kOneCore;
  }
  return Pairing::kParallel;
}

// On one core, the CPU time beyond the start-up is the timed time, unless the benchmark waits or
// stops its timer.
absl::StatusOr<Pairing> ProbeOneCore(const BenchmarkOnSide& side, int64_t iterations,
                                     BenchmarkRunner& runner) {
  const bool has_cpu_clock = side.suite->traits().has_cpu_clock;
  Pairing pairing = Pairing::kWaits;
  for (int attempt = 0; attempt < kAttempts && pairing != Pairing::kOneCore; ++attempt) {
    runner.ChooseCores();
    SampleOrder order = {
        .iterations = iterations, .is_pinned = true, .wants_cpu_time = has_cpu_clock};
    ASSIGN_OR_RETURN(const BenchmarkRun run,
                     runner.RunAlone(side, order, /*watches_core_use=*/true));
    if (Waits(run)) continue;
    // A CPU clock leaves untimed work out, but reading it would swamp a very short timed part.
    constexpr double kLeastClockedNs = 5000;
    if (has_cpu_clock && run.figures.ns > kLeastClockedNs) return Pairing::kOneCore;
    order.iterations = kOverheadIterations;
    ASSIGN_OR_RETURN(const BenchmarkRun overhead, runner.RunAlone(side, order));
    const double timed_ns = run.figures.ns * static_cast<double>(iterations - kOverheadIterations);
    const bool is_mostly_timed = timed_ns >= kLeastTimedShare * (run.cpu_ns - overhead.cpu_ns);
    pairing = is_mostly_timed ? Pairing::kOneCore : Pairing::kUntimedWork;
  }
  return pairing;
}

// How long a run took beyond `overhead`, without the time in which it queued for a core.
double OwnTime(const BenchmarkRun& run, const BenchmarkRun& overhead) {
  return std::min(run.wall_ns, run.cpu_ns + run.use.waiting * run.wall_ns) - overhead.cpu_ns;
}

// Finds the count that fills a sample, and leaves the last run in `run`. The first iterations are
// slow, so it goes in steps. Untimed work counts too, or a benchmark that stops its timer would run
// for very long.
absl::StatusOr<int64_t> FindCount(const BenchmarkOnSide& side, const BenchmarkRun& overhead,
                                  BenchmarkRun& run, BenchmarkRunner& runner) {
  constexpr double kMostGrowth = 200;
  constexpr double kMostIterations = 1e9;
  const double target_ns = side.suite->traits().sample_time.count() * 1e9;
  run = overhead;
  for (double count = kOverheadIterations; count < kMostIterations;) {
    const double spent_ns = std::max(run.figures.ns * count, OwnTime(run, overhead));
    count = std::max<double>(
        kLeastIterations, std::round(count * std::clamp(target_ns / spent_ns, 2.0, kMostGrowth)));
    ASSIGN_OR_RETURN(
        run, runner.RunAlone(side, {.iterations = std::llround(count)}, /*watches_core_use=*/true));
    if (const double own_ns = OwnTime(run, overhead);
        own_ns > std::max(target_ns / 3, overhead.cpu_ns / 4)) {
      return std::max<int64_t>(kLeastIterations, std::llround(count * target_ns / own_ns));
    }
  }
  return std::llround(kMostIterations);
}

// The harness runs a given count, so the CPU time of the whole process can serve if it has no CPU
// clock of its own.
absl::StatusOr<Method> ChooseByCount(const BenchmarkOnSide& side, BenchmarkRunner& runner) {
  const SuiteTraits traits = side.suite->traits();
  const double target_ns = traits.sample_time.count() * 1e9;
  ASSIGN_OR_RETURN(BenchmarkRun run, runner.RunAlone(side, {}, /*watches_core_use=*/true));
  if (std::min(run.figures.ns, OwnTime(run, {})) >= target_ns) {
    const bool can_time = traits.has_cpu_clock || run.figures.ns >= kLeastTimedShare * run.cpu_ns;
    return Method{
        .pairing = std::max(PairingFor(run), can_time ? Pairing::kOneCore : Pairing::kUntimedWork),
        .alone = run.figures,
        .shares_machine = IsSmall(run)};
  }

  ASSIGN_OR_RETURN(const BenchmarkRun overhead,
                   runner.RunAlone(side, {.iterations = kOverheadIterations}));
  Method method = {.overhead_iterations = traits.has_cpu_clock ? 0 : kOverheadIterations};
  ASSIGN_OR_RETURN(method.iterations, FindCount(side, overhead, run, runner));
  method.alone = run.figures;
  method.shares_machine = IsSmall(run);
  const bool had_help = run.cpu_ns > 1.1 * run.wall_ns;
  if (had_help) method.scale = run.wall_ns / run.cpu_ns;
  if (had_help || run.use.cores > 1.2) {
    ASSIGN_OR_RETURN(method.pairing, ProbeCores(side, method.iterations, runner));
  }
  if (method.pairing == Pairing::kOneCore) {
    ASSIGN_OR_RETURN(method.pairing, ProbeOneCore(side, method.iterations, runner));
  }
  const bool has_heavy_setup = overhead.cpu_ns > target_ns + kOverheadIterations * run.figures.ns;
  if (has_heavy_setup && !traits.has_cpu_clock)
    method.pairing = std::max(method.pairing, Pairing::kUntimedWork);
  return method;
}

SampleOrder OrderFor(const PairOrder& pair, int layout) {
  const auto& [base, next] = pair.sides;
  return {.layout = layout,
          .iterations = pair.method->iterations,
          .time = base.suite->traits().sample_time,
          .is_pinned = pair.method->pairing < Pairing::kWaits,
          // Only if both sides have the clock do their figures mean the same.
          .wants_cpu_time = pair.method->pairing == Pairing::kOneCore &&
                            base.suite->traits().has_cpu_clock &&
                            next.suite->traits().has_cpu_clock};
}

HarnessFigures FiguresOnSharedCore(const BenchmarkRun& run, double overhead_ns,
                                   const Method& method) {
  HarnessFigures figures = run.figures;
  const auto count = static_cast<double>(method.iterations - method.overhead_iterations);
  figures.ns = method.scale * figures.cpu_ns.value_or((run.cpu_ns - overhead_ns) / count);
  // The harness's other times and rates include the other side's turns.
  std::erase_if(figures.others,
                [](const auto& other) { return IsTime(other.first) || IsRate(other.first); });
  return figures;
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
  common.shares_machine &= next.shares_machine;
  common.iterations = std::min(base.iterations, next.iterations);
  common.overhead_iterations = std::min(base.overhead_iterations, next.overhead_iterations);
  // Then one side's start-up cannot be taken off, and would swamp its iterations.
  if (base.overhead_iterations != next.overhead_iterations)
    common.pairing = std::max(common.pairing, Pairing::kUntimedWork);
  return common;
}

absl::StatusOr<std::vector<Sided<HarnessFigures>>> MeasureOnOwnCores(
    std::span<const PairOrder> pairs, int layout, BenchmarkRunner& runner) {
  runner.ChooseCores();
  std::vector<BenchmarkCall> calls, overhead_calls;
  for (size_t lane = 0; lane < pairs.size(); ++lane) {
    const size_t first = runner.Random() % 2;
    for (const size_t side : {first, 1 - first}) {
      calls.push_back({pairs[lane].sides[side], OrderFor(pairs[lane], layout), lane});
      if (const int64_t count = pairs[lane].method->overhead_iterations; count > 0)
        overhead_calls.emplace_back(calls.back()).order.iterations = count;
    }
  }
  ASSIGN_OR_RETURN(const std::vector<BenchmarkRun> runs, runner.Run(calls));
  std::vector<Sided<double>> overhead_ns(pairs.size());
  if (!overhead_calls.empty()) {
    ASSIGN_OR_RETURN(const std::vector<BenchmarkRun> overheads, runner.Run(overhead_calls));
    for (size_t i = 0; i < overheads.size(); ++i)
      overhead_ns[overhead_calls[i].lane][overhead_calls[i].where.side] = overheads[i].cpu_ns;
  }
  std::vector<Sided<HarnessFigures>> figures(pairs.size());
  for (size_t i = 0; i < calls.size(); ++i) {
    const size_t lane = calls[i].lane;
    const Side side = calls[i].where.side;
    figures[lane][side] =
        FiguresOnSharedCore(runs[i], overhead_ns[lane][side], *pairs[lane].method);
  }
  return figures;
}

absl::StatusOr<Sided<HarnessFigures>> MeasurePair(const Sided<BenchmarkOnSide>& sides, int layout,
                                                  Method& method, BenchmarkRunner& runner) {
  const PairOrder pair = {sides, &method};
  if (method.pairing == Pairing::kOneCore) {
    const auto at_once = MeasureOnOwnCores({&pair, 1}, layout, runner);
    if (at_once.ok() && std::min((*at_once)[0][kBase].ns, (*at_once)[0][kNew].ns) >= 0)
      return (*at_once)[0];
    if (!at_once.ok() && runner.FailureIn(at_once.status()) == nullptr) return at_once.status();
    // Either the start-up alone took longer than the whole sample, and is too large to be taken
    // off. Or the benchmark ran alone and fails now, so the two may want the same port or file.
    method.pairing = at_once.ok() ? Pairing::kUntimedWork : Pairing::kRunsOnlyAlone;
  }
  runner.ChooseCores();
  const size_t first = runner.Random() % 2;
  Sided<HarnessFigures> figures;
  for (const size_t side : {first, 1 - first}) {
    ASSIGN_OR_RETURN(BenchmarkRun run, runner.RunAlone(sides[side], OrderFor(pair, layout)));
    figures[side] = std::move(run.figures);
  }
  return figures;
}

}  // namespace benchsieve::run
