// The stages of `compare`: reading, statistics and rendering.

#include <algorithm>
#include <random>

#include "benchfmt/reader.h"
#include "benchmark/benchmark.h"
#include "compare/compare.h"
#include "render/compare_formats.h"
#include "stats/mann_whitney.h"

namespace benchsieve {
namespace {

std::string GoOutput(int64_t benchmarks, int64_t repetitions, unsigned seed) {
  std::mt19937 random(seed);
  std::lognormal_distribution<double> noise(6, 0.02);
  std::string text = "goos: linux\npkg: example.org/store\n";
  for (int64_t line = 0; line < benchmarks * repetitions; ++line) {
    absl::StrAppendFormat(&text, "BenchmarkGet/shard=%d-16    \t%9d\t%10.4g ns/op\t%8d B/op\n",
                          line / repetitions, random() % 10'000'000, noise(random), 64);
  }
  return text;
}

struct Samples {
  void Read(std::string_view text, const std::string& label) {
    TextSource source(text);
    Recorder recorder({label, label}, catalog, store, warnings);
    ReadBenchFormat(source, recorder).IgnoreError();
  }

  Catalog catalog;
  WarningList warnings;
  SampleStore store{catalog, warnings};
};

void Read(benchmark::State& state) {
  const std::string text = GoOutput(50'000 / state.range(), state.range(), 1);
  while (state.KeepRunning()) Samples().Read(text, "old");
  state.SetBytesProcessed(state.iterations() * static_cast<int64_t>(text.size()));
}
BENCHMARK(Read)->ArgName("repetitions")->Arg(1)->Arg(10)->Arg(1000);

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
  Samples samples;
  samples.Read(GoOutput(20'000 / state.range(), state.range(), 1), "old");
  samples.Read(GoOutput(20'000 / state.range(), state.range(), 2), "new");
  while (state.KeepRunning()) {
    Comparison comparison = Compare(Tables(samples.store, {}), {});
    benchmark::DoNotOptimize(comparison);
  }
}
BENCHMARK(GroupAndCompare)->ArgName("repetitions")->Arg(10)->Arg(5000);

void Render(benchmark::State& state) {
  Samples samples;
  samples.Read(GoOutput(1000, 10, 1), "old");
  samples.Read(GoOutput(1000, 10, 2), "new");
  const Tables tables(samples.store, {});
  const Comparison comparison = Compare(tables, {});
  const CompareFormat& format = kCompareFormats[state.range()];
  state.SetLabel(std::string(format.name));
  while (state.KeepRunning()) {
    TextOutput out;
    Canvas canvas = {out, out};
    format.write(comparison, canvas);
  }
}
BENCHMARK(Render)->ArgName("format")->DenseRange(0, std::size(kCompareFormats) - 1);

}  // namespace
}  // namespace benchsieve
