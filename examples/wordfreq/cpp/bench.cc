// Counts words in C++, and measures that with Google Benchmark.

#include <benchmark/benchmark.h>

#include <cctype>
#include <cstddef>
#include <string>

namespace {

bool IsLetterAt(const std::string& text, size_t at) {
  return std::isalpha(static_cast<unsigned char>(text[at])) != 0;
}

int CountWords(const std::string& text) {
  int words = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    if (IsLetterAt(text, at) && !IsLetterAt(text, at + 1)) ++words;
  }
  return words;
}

void Count(benchmark::State& state) {
  std::string text;
  for (int i = 0; i < 20; ++i) text += "The miller poured the flour in a sieve, and shook it. ";
  while (state.KeepRunning()) benchmark::DoNotOptimize(CountWords(text));
}
BENCHMARK(Count);

}  // namespace
