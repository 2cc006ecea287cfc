#include "benchmark/benchmark.h"
#include "compare/compare.h"
#include "render/compare/formats.h"
#include "tests/bench/go_output.h"

namespace benchsieve {
namespace {

void Render(benchmark::State& state) {
  ReadSamples samples;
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
