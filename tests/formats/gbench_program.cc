// Benchmarks with each feature that shows in Google Benchmark's output.

#include <cstdint>
#include <numeric>
#include <vector>

#include "benchmark/benchmark.h"

namespace {

using benchmark::Counter;

void Sum(benchmark::State& state, int64_t size) {
  const std::vector<int64_t> numbers(size, 1);
  while (state.KeepRunning()) {
    int64_t sum = std::accumulate(numbers.begin(), numbers.end(), int64_t{0});
    benchmark::DoNotOptimize(sum);
  }
}

// Every benchmark sets the same counters, because the CSV reporter demands that.
void Work(benchmark::State& state) {
  Sum(state, state.range(0));
  state.SetBytesProcessed(state.iterations() * state.range(0) * 8);
  state.SetItemsProcessed(state.iterations() * state.range(0));
  state.SetComplexityN(state.range(0));
  state.counters["cache lines"] = 12500;
  state.counters["ratio"] = 0.004;
  state.counters["rounds_per_second"] = Counter(1, Counter::kIsIterationInvariantRate);
  state.SetLabel("a label, with a comma");
}

void Fail(benchmark::State& state) { state.SkipWithError("cannot open \"input\""); }

BENCHMARK(Work)->Name("BM_Sum")->Arg(1000)->Arg(4000)->Iterations(50)->Complexity(benchmark::oN);
BENCHMARK(Work)->Name("BM_Map<int, long>")->ArgName("n")->Arg(2000)->Iterations(50)->Threads(2);
BENCHMARK(Work)->Name("BM_Rolling_mean")->Arg(9000)->Iterations(3)->Unit(benchmark::kMicrosecond);
BENCHMARK(Work)
    ->Name("BM_Custom")
    ->Arg(1000)
    ->Iterations(50)
    ->ComputeStatistics("first", [](const std::vector<double>& values) { return values.front(); });
BENCHMARK(Fail)->Name("BM_Fails")->Iterations(1);

}  // namespace
