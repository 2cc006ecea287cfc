// Prints the time per word of each benchmark that has a `/words=N` in its name.
//
//   typed_config < testdata/old.txt

#include <iostream>

#include "benchsieve/bench.h"

int main() {
  namespace bench = benchsieve::bench;
  auto benchmarks = bench::Parse(std::cin);
  if (!benchmarks.ok()) {
    std::cerr << benchmarks.status().message() << '\n';
    return 2;
  }
  bench::ParseValues(*benchmarks);
  for (bench::Benchmark& benchmark : *benchmarks) {
    const auto* words = std::any_cast<int64_t>(&benchmark.config["words"].value);
    if (words == nullptr) continue;
    const double per_word = benchmark.result["ns/op"] / static_cast<double>(*words);
    std::cout << benchmark.name << ' ' << *words << ' ' << per_word << " ns/word\n";
  }
}
