#include <istream>

#include "benchfmt/line.h"
#include "benchsieve/bench.h"
#include "record/name.h"
#include "text/parse_number.h"
#include "text/status.h"
#include "text/strings.h"
#include "text/unicode.h"

namespace benchsieve::bench {
namespace {

using ConfigMap = decltype(Benchmark::config);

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

std::optional<Benchmark> ParseResult(std::string_view line, const ConfigMap& block) {
  if (!ConsumePrefix(line, kNamePrefix) || line.empty()) return std::nullopt;
  const char32_t initial = FirstCodePoint(line).value;
  if (!IsUpperCase(initial) && !IsUnicodeSpace(initial)) return std::nullopt;
  const std::string_view name = IsUnicodeSpace(initial) ? "" : TakeField(line);
  const ParsedNumber<int64_t> iterations = ParseInteger(TakeField(line));
  std::string_view value = TakeField(line);
  std::string_view unit = TakeField(line);
  if (!iterations.ok() || iterations.value < 1 || unit.empty()) return std::nullopt;

  Benchmark benchmark = {.iterations = iterations.value, .config = block};
  ParseName(name, benchmark);
  while (!unit.empty()) {
    if (const ParsedNumber<double> number = ParseFloat(value); number.ok()) {
      benchmark.result[std::string(unit)] = number.value;
    }
    value = TakeField(line);
    unit = TakeField(line);
  }
  return benchmark;
}

}  // namespace

absl::StatusOr<std::vector<Benchmark>> Parse(std::istream& in) {
  if (in.fail()) return Error("cannot read benchmarks: the stream is not open, or has failed");
  std::vector<Benchmark> benchmarks;
  ConfigMap block;
  for (std::string text; std::getline(in, text);) {
    std::string_view line = text;
    ConsumePrefix(line, "\xEF\xBB\xBF");
    if (line.ends_with('\r')) line.remove_suffix(1);
    if (const std::optional<ConfigLine> config = ParseConfigLine(line)) {
      block[std::string(config->key)] = {.raw_value = std::string(config->value), .in_block = true};
    } else if (std::optional<Benchmark> benchmark = ParseResult(line, block)) {
      benchmarks.push_back(*std::move(benchmark));
    }
  }
  if (in.bad()) return Error("cannot read benchmarks: the stream failed before its end");
  return benchmarks;
}

}  // namespace benchsieve::bench
