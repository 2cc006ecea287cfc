// Reads and writes the Go benchmark format as plain records, with typed configuration.
//
//   std::ifstream file("results.txt");
//   StatusOr<std::vector<bench::Benchmark>> benchmarks = bench::Parse(file);
//   if (!benchmarks.ok()) return Complain(benchmarks.status().message());
//   bench::ParseValues(*benchmarks);
//   for (const bench::Benchmark& benchmark : *benchmarks) {
//     const int64_t size = std::any_cast<int64_t>(benchmark.config.at("size").value);
//     Plot(size, benchmark.result.at("ns/op"));
//   }
//
// It follows Go's package github.com/aclements/go-misc/bench. input.h reads all other formats.
// The functions keep no state, so any thread may call them.
#pragma once

#include <any>
#include <cstdint>
#include <functional>
#include <iosfwd>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "benchsieve/status.h"

namespace benchsieve::bench {

// The value of one configuration key.
struct Config {
  // The text as written.
  std::string raw_value;
  // Empty until ParseValues. The default parsers give int64_t, double or std::chrono::nanoseconds,
  // and text that no parser takes is a std::string.
  std::any value;
  // True if it came from a `key: value` line, false if from the benchmark's name.
  bool in_block = false;
};

// One result line.
struct Benchmark {
  // Without `Benchmark`, the `-N` suffix and the pieces that set keys: `Sort/fast` for
  // `BenchmarkSort/size=64/fast-8`.
  std::string name;
  int64_t iterations = 0;
  // The lines in force, and over them the name's `/key=value` and `/key:value` pieces. The suffix
  // is the key `gomaxprocs`, which is "1" if nothing sets it.
  std::map<std::string, Config, std::less<>> config;
  // By unit, as written. If a line repeats a unit, its last value counts.
  std::map<std::string, double, std::less<>> result;
};

// Returns a record for each result line, in order. It skips malformed lines and measurements in
// silence, and fails only if `in` cannot be read.
StatusOr<std::vector<Benchmark>> Parse(std::istream& in);

// Turns a raw value into a typed one, or into an empty std::any if it does not accept the text.
using ValueParser = std::function<std::any(std::string_view raw_value)>;

// Integer, float and duration, in this order, all as Go spells them.
std::vector<ValueParser> DefaultValueParsers();

// Sets every Config::value. For each key, the first parser that accepts all of its raw values in
// `benchmarks` types them all; if none does, they are text.
void ParseValues(std::span<Benchmark> benchmarks,
                 const std::vector<ValueParser>& parsers = DefaultValueParsers());

// Writes records in aligned columns, with a block of `key: value` lines wherever an in-block key
// is new or changed. Fails if the stream does, or, before it writes anything, if a record has text
// that the format cannot hold, such as a space in a name.
Status Fprint(std::ostream& out, std::span<const Benchmark> benchmarks);

// Fprint to standard output.
Status Print(std::span<const Benchmark> benchmarks);

}  // namespace benchsieve::bench
