#include <algorithm>
#include <random>

#include "benchmark/benchmark.h"
#include "compare/compare.h"
#include "stats/mann_whitney.h"
#include "stats/sort.h"
#include "tests/bench/go_output.h"

namespace benchsieve {
namespace {

template <bool kStandard>
void SortSample(benchmark::State& state) {
  std::mt19937 random(1);
  std::normal_distribution<double> noise(100, 2);
  // Many samples in turn, or the CPU would learn the branches of one.
  std::vector<double> all(size_t{1} << 18), sample, scratch;
  for (double& value : all) value = noise(random);
  for (size_t turn = 0; state.KeepRunning(); ++turn) {
    const double* first = &all[turn % (all.size() / state.range()) * state.range()];
    sample.assign(first, first + state.range());
    kStandard ? std::sort(sample.begin(), sample.end()) : SortValues(sample, scratch);
    benchmark::DoNotOptimize(sample);
  }
}
BENCHMARK(SortSample<false>)->Name("Sort/by:buckets")->ArgName("size")->Arg(10)->Arg(5000);
BENCHMARK(SortSample<true>)->Name("Sort/by:std")->ArgName("size")->Arg(10)->Arg(5000);

void ExactTestWithTies(benchmark::State& state) {
  std::mt19937 random(1);
  std::vector<double> a(state.range()), b(state.range());
  for (std::vector<double>* sample : {&a, &b}) {
    for (double& value : *sample) value = static_cast<double>(random() % 30);
    std::ranges::sort(*sample);
  }
  MannWhitney test;
  while (state.KeepRunning()) {
    double p = test.PValue(a, b);
    benchmark::DoNotOptimize(p);
  }
}
BENCHMARK(ExactTestWithTies)->ArgName("size")->Arg(10)->Arg(25);

void GroupAndCompare(benchmark::State& state) {
  ReadSamples samples;
  samples.Read(GoOutput(20'000 / state.range(), state.range(), 1), "old");
  samples.Read(GoOutput(20'000 / state.range(), state.range(), 2), "new");
  while (state.KeepRunning()) {
    Comparison comparison = Compare(Tables(samples.store, {}), {});
    benchmark::DoNotOptimize(comparison);
  }
}
BENCHMARK(GroupAndCompare)->ArgName("repetitions")->Arg(10)->Arg(5000)->UseRealTime();

}  // namespace
}  // namespace benchsieve
