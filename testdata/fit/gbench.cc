// Ranges of Google Benchmark. gbench.json and gbench.txt come from one run with
// --benchmark_min_time=0.02 --benchmark_out=gbench.json.

#include <benchmark/benchmark.h>

#include <numeric>
#include <vector>

namespace {

void BM_Sum(benchmark::State& state) {
  const std::vector<double> values(state.range(0), 1);
  for (auto _ : state) benchmark::DoNotOptimize(std::accumulate(values.begin(), values.end(), 0.0));
  state.SetComplexityN(state.range(0));
}
BENCHMARK(BM_Sum)->RangeMultiplier(4)->Range(256, 1 << 18)->Complexity();
BENCHMARK(BM_Sum)->Name("BM_Threaded")->RangeMultiplier(4)->Range(256, 1 << 16)->ThreadRange(1, 2);

void BM_Pairs(benchmark::State& state) {
  for (auto _ : state) {
    for (int64_t i = 0; i < state.range(0); ++i) {
      for (int64_t j = 0; j < i; ++j) benchmark::DoNotOptimize(i ^ j);
    }
  }
}
BENCHMARK(BM_Pairs)->ArgName("size")->RangeMultiplier(2)->Range(64, 2048);

}  // namespace

BENCHMARK_MAIN();
