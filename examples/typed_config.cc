// Prints the time per byte of each benchmark that has a size, such as `/size=4KiB`, from results in
// any format. A value parser of its own gives the sizes a type.
//
//   typed_config results.txt

#include <any>
#include <charconv>
#include <cstdint>
#include <iostream>
#include <map>
#include <string_view>
#include <vector>

#include "benchsieve/bench.h"
#include "benchsieve/input.h"

namespace {

struct Bytes {
  double count = 0;
};

// Takes `512`, `512B`, `4KiB` and so on. An empty std::any declines the text.
std::any ParseBytes(std::string_view text) {
  static const std::map<std::string_view, double> kFactors = {
      {"", 1}, {"B", 1}, {"KiB", 1 << 10}, {"MiB", 1 << 20}, {"GiB", 1 << 30}};
  const char* const end = text.data() + text.size();
  uint64_t number = 0;
  const auto [suffix, error] = std::from_chars(text.data(), end, number);
  const auto factor = kFactors.find({suffix, end});
  if (error != std::errc() || number == 0 || factor == kFactors.end()) return {};
  return Bytes{static_cast<double>(number) * factor->second};
}

}  // namespace

// NOLINTNEXTLINE(bugprone-exception-escape): `->` throws only unless ok().
int main(int argc, char** argv) {
  using namespace benchsieve;
  if (argc != 2) {
    std::cerr << "usage: typed_config FILE\n";
    return 2;
  }
  StatusOr<input::Results> results = input::Read(input::File(argv[1]), {.filter = ".unit:ns/op"});
  if (!results.ok()) {
    std::cerr << results.status().message() << '\n';
    return 2;
  }

  // The first parser that accepts all values of a key types it.
  std::vector<bench::ValueParser> parsers = bench::DefaultValueParsers();
  parsers.insert(parsers.begin(), ParseBytes);
  bench::ParseValues(results->benchmarks, parsers);

  for (bench::Benchmark& benchmark : results->benchmarks) {
    const auto* size = std::any_cast<Bytes>(&benchmark.config["size"].value);
    if (size == nullptr) continue;
    for (const auto& [unit, time] : benchmark.result) {
      std::cout << benchmark.name << ' ' << benchmark.config["size"].raw_value << ": "
                << time / size->count << ' ' << unit << " a byte\n";
    }
  }
}
