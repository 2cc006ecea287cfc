#pragma once

#include <random>

#include "benchfmt/reader.h"
#include "table/sample_store.h"

namespace benchsieve {

inline std::string GoOutput(int64_t benchmarks, int64_t repetitions, unsigned seed) {
  std::mt19937 random(seed);
  std::lognormal_distribution<double> noise(6, 0.02);
  std::string text = "goos: linux\npkg: example.org/store\n";
  for (int64_t line = 0; line < benchmarks * repetitions; ++line) {
    absl::StrAppendFormat(&text, "BenchmarkGet/shard=%d-16    \t%9d\t%10.4g ns/op\t%8d B/op\n",
                          line / repetitions, random() % 10'000'000, noise(random), 64);
  }
  return text;
}

struct ReadSamples {
  void Read(std::string_view text, const std::string& label) {
    TextSource source(text);
    Recorder recorder({label, label}, catalog, store, warnings);
    ReadBenchFormat(source, recorder).IgnoreError();
  }

  Catalog catalog;
  WarningList warnings;
  SampleStore store{catalog, warnings};
};

}  // namespace benchsieve
