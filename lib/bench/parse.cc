#include "text/number/parse.h"

#include <istream>

#include "bench/name.h"
#include "benchfmt/line.h"
#include "benchsieve/bench.h"
#include "record/name.h"
#include "text/strings.h"
#include "text/unicode.h"

namespace benchsieve::bench {
namespace {

using ConfigMap = decltype(Benchmark::config);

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

StatusOr<std::vector<Benchmark>> Parse(std::istream& in) {
  if (in.fail()) return Status("cannot read benchmarks: the stream is not open, or has failed");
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
  if (in.bad()) return Status("cannot read benchmarks: the stream failed before its end");
  return benchmarks;
}

}  // namespace benchsieve::bench
