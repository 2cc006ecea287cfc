#include <benchmark/benchmark.h>

#include <algorithm>
#include <charconv>
#include <numeric>
#include <random>

extern const int slowed;

using Numbers = std::vector<int>;

// Five sizes of one kind of work, which each operation does four times, or five if it is slowed.
template <typename Work>
void Sizes(benchmark::State& state, int first, Work work) {
  Numbers numbers(state.range()), scratch(state.range());
  std::iota(numbers.begin(), numbers.end(), 0);
  std::shuffle(numbers.begin(), numbers.end(), std::mt19937(1));
  const int times = first + __builtin_ctzl(state.range() / 16) == slowed ? 5 : 4;
  for (auto _ : state) {
    for (int i = 0; i < times; ++i) {
      size_t result = work(numbers, scratch);
      benchmark::DoNotOptimize(result);
    }
  }
}

void Hash(benchmark::State& state) {
  Sizes(state, 0, [hash = size_t{1}](const Numbers& numbers, Numbers&) mutable {
    for (const int number : numbers) hash = (hash ^ number) * 0x100000001b3;
    return hash;
  });
}

void Sort(benchmark::State& state) {
  Sizes(state, 5, [](const Numbers& numbers, Numbers& scratch) {
    scratch = numbers;
    std::sort(scratch.begin(), scratch.end());
    return scratch[1];
  });
}

void Search(benchmark::State& state) {
  Sizes(state, 10, [](const Numbers& numbers, Numbers& scratch) {
    size_t sum = 0;
    for (const int n : numbers) sum += std::lower_bound(scratch.begin(), scratch.end(), n) - scratch.begin();
    return sum;
  });
}

void Format(benchmark::State& state) {
  Sizes(state, 15, [](const Numbers& numbers, Numbers&) {
    char text[16];
    size_t sum = 0;
    for (const int n : numbers) sum += std::to_chars(text, text + 16, n * 7919).ptr - text + text[0];
    return sum;
  });
}

BENCHMARK(Hash)->RangeMultiplier(2)->Range(16, 256);
BENCHMARK(Sort)->RangeMultiplier(2)->Range(16, 256);
BENCHMARK(Search)->RangeMultiplier(2)->Range(16, 256);
BENCHMARK(Format)->RangeMultiplier(2)->Range(16, 256);
BENCHMARK_MAIN();
