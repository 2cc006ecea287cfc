#include "bench/name.h"

#include "record/name.h"
#include "text/strings.h"

namespace benchsieve::bench {

void ParseName(std::string_view name, Benchmark& benchmark) {
  const auto set = [&](std::string_view key, std::string_view value) {
    benchmark.config[std::string(key)] = {.raw_value = std::string(value)};
  };
  const NameParts parts = SplitName(name);
  benchmark.name = parts.base;
  for (const std::string_view piece : parts.pieces) {
    const size_t separator = piece.find_first_of(":=");
    const std::string_view key = piece.substr(0, separator);
    const auto earlier = benchmark.config.find(key);
    const bool repeats = earlier != benchmark.config.end() && !earlier->second.in_block;
    // A piece that sets no key stays in the name, so that two benchmarks never merge.
    if (separator == 0 || separator == std::string_view::npos || repeats) {
      Append(benchmark.name, '/', piece);
    } else {
      set(key, piece.substr(separator + 1));
    }
  }
  if (!parts.gomaxprocs.empty()) {
    set(kGomaxprocs, parts.gomaxprocs);
  } else if (!benchmark.config.contains(kGomaxprocs)) {
    set(kGomaxprocs, "1");
  }
}

}  // namespace benchsieve::bench
