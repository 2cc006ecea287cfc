// A real Google Benchmark program whose names do not survive reading unchanged.

#include "benchmark/benchmark.h"

int main(int argc, char** argv) {
  for (const char* name :
       {"BM_A", "BM_A/8", "BM_A/80", "BM_A/8/-5", "BM_A/n:8/real_time", "lower case", "7zip", "xor",
        "Xor2", "sha-256", "BM_T<std::pair<int, char*>>", "a|b(c)[d]+$", "it's \"é\""}) {
    benchmark::RegisterBenchmark(name, [](benchmark::State& state) {
      while (state.KeepRunning()) benchmark::ClobberMemory();
    });
  }
  benchmark::Initialize(&argc, argv);
  benchmark::RunSpecifiedBenchmarks();
}
