#include "benchfmt/writer.h"
#include "benchmark/benchmark.h"
#include "tests/bench/go_output.h"

namespace benchsieve {
namespace {

void Read(benchmark::State& state) {
  const std::string text = GoOutput(50'000 / state.range(), state.range(), 1);
  while (state.KeepRunning()) ReadSamples().Read(text, "old");
  state.SetBytesProcessed(state.iterations() * static_cast<int64_t>(text.size()));
}
BENCHMARK(Read)->ArgName("repetitions")->Arg(1)->Arg(10)->Arg(1000)->UseRealTime();

void ReadAndWrite(benchmark::State& state) {
  const std::string text = GoOutput(2000, 10, 1);
  while (state.KeepRunning()) {
    Catalog catalog;
    WarningList warnings;
    TextOutput out;
    BenchWriter writer(catalog, out);
    Recorder recorder({}, catalog, writer, warnings);
    TextSource source(text);
    ReadBenchFormat(source, recorder).IgnoreError();
    recorder.Finish().IgnoreError();
  }
}
BENCHMARK(ReadAndWrite)->UseRealTime();

}  // namespace
}  // namespace benchsieve
