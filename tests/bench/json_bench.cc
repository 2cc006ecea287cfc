// Measures what ScanFlatObject saves over RapidJSON on the rows of Google Benchmark's JSON.

#include "benchmark/benchmark.h"
#include "text/json/value.h"

namespace benchsieve {
namespace {

// With `flat` unset, each row starts with a `true`, at which the scanner leaves it to RapidJSON.
std::string GoogleBenchmarkJson(bool flat) {
  std::string text = "{\"benchmarks\": [";
  for (int row = 0; row < 10'000; ++row) {
    absl::StrAppendFormat(&text, R"(%s
    {
      "first": %s,
      "name": "BM_Lookup/%d",
      "family_index": 0,
      "run_name": "BM_Lookup/%d",
      "run_type": "iteration",
      "repetitions": 10,
      "repetition_index": %d,
      "threads": 1,
      "iterations": 1000000,
      "real_time": %.16e,
      "cpu_time": %.16e,
      "time_unit": "ns"
    })",
                          row == 0 ? "" : ",", flat ? "1234" : "true", row / 10, row / 10, row % 10,
                          100 + row / 7.0, 99 + row / 7.0);
  }
  return text + "]}";
}

void StreamJsonRows(benchmark::State& state) {
  const std::string text = GoogleBenchmarkJson(state.range() != 0);
  size_t members = 0;
  const auto take = [&](const JsonValue& row) { members += row.items().size(); };
  while (state.KeepRunning()) ParseJsonPrefix(text, 0, {"benchmarks", take});
  benchmark::DoNotOptimize(members);
  state.SetBytesProcessed(state.iterations() * static_cast<int64_t>(text.size()));
}
BENCHMARK(StreamJsonRows)->ArgName("flat")->Arg(0)->Arg(1);

}  // namespace
}  // namespace benchsieve
