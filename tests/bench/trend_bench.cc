// `trend` from text to report, on 1,000 commits of 1,000 benchmarks in three units.

#include <algorithm>
#include <random>

#include "analysis/log_keys.h"
#include "benchfmt/reader.h"
#include "benchmark/benchmark.h"
#include "render/trend/formats.h"
#include "trend/trend.h"

namespace benchsieve {
namespace {

// Every tenth benchmark has a step, and the others are steady, with 3% noise and 1% outliers.
std::string LongHistory() {
  constexpr int kSize = 1000;
  std::mt19937 random(1);
  std::lognormal_distribution<double> noise(6, 0.03);
  std::string text = "goos: linux\npkg: example.org/store\n";
  for (int commit = 0; commit < kSize; ++commit) {
    absl::StrAppendFormat(&text, "commit: %08x\n", random());
    for (int shard = 0; shard < kSize; ++shard) {
      const double level =
          (shard % 10 == 0 && commit > shard ? 1.1 : 1) * (random() % 100 == 0 ? 1.5 : 1);
      absl::StrAppendFormat(&text,
                            "BenchmarkGet/shard=%d-16\t%9d\t%10.4g ns/op\t64 B/op\t2 allocs/op\n",
                            shard, random() % 10'000'000, level * noise(random));
    }
  }
  return text;
}

void TrendOfLongHistory(benchmark::State& state) {
  static const std::string& text = *new std::string(LongHistory());
  const trend::Format& format = trend::kFormats[state.range()];
  state.SetLabel(std::string(format.name));
  while (state.KeepRunning()) {
    Catalog catalog;
    WarningList warnings;
    SampleStore store(catalog, warnings);
    TextSource source(text);
    Recorder recorder({"history", "history"}, catalog, store, warnings);
    ReadBenchFormat(source, recorder).IgnoreError();
    recorder.Finish().IgnoreError();
    DropLogKeys(store, catalog, /*named=*/{}, warnings);
    const trend::Options options;
    const absl::StatusOr<trend::Report> report = trend::Analyse(store, options);
    if (!report.ok()) return state.SkipWithError(MessageOf(report.status()).c_str());
    TextOutput out;
    Canvas canvas = {out, out};
    format.write(*report, /*list_all=*/false, canvas);
    state.counters["changed"] =
        static_cast<double>(std::ranges::count_if(report->series, trend::HasChanged));
  }
}
BENCHMARK(TrendOfLongHistory)
    ->ArgName("format")
    ->DenseRange(0, std::size(trend::kFormats) - 1)
    ->MeasureProcessCPUTime()
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace benchsieve
