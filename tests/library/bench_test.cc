// The public header, used as a user's program would.

#include "benchsieve/bench.h"

#include <chrono>
#include <fstream>
#include <sstream>

#include "gmock/gmock.h"

namespace benchsieve::bench {
namespace {

using testing::ElementsAre;
using testing::Pair;

std::vector<Benchmark> ParseText(const std::string& text) {
  std::istringstream in(text);
  return Parse(in).value();
}

std::string Printed(const std::vector<Benchmark>& benchmarks) {
  std::ostringstream out;
  const Status status = Fprint(out, benchmarks);
  return out.str() + status.message();
}

// `key=value` for a key of the name, `key:value` for one of a block.
std::string Describe(const Benchmark& benchmark) {
  std::string text = benchmark.name;
  for (const auto& [key, config] : benchmark.config) {
    text.append(" ").append(key).append(config.in_block ? ":" : "=").append(config.raw_value);
  }
  return text;
}

TEST(Parse, KeepsEveryPieceOfAName) {
  std::vector<std::string> described;
  for (const Benchmark& benchmark :
       ParseText("size: 0\r\nBenchmarkA/size=2/fast/wait:1s-8 1 1 u\nsize:\nBenchmark 1 1 u\n"
                 "gomaxprocs: 4\nBenchmarkB/k=1/k=2 1 1 u")) {
    described.push_back(Describe(benchmark));
  }
  EXPECT_THAT(described, ElementsAre("A/fast gomaxprocs=8 size=2 wait=1s",
                                     " gomaxprocs=1 size:", "B/k=2 gomaxprocs:4 k=1 size:"));
}

TEST(Parse, SkipsFaultsInSilence) {
  const auto benchmarks = ParseText(
      "Benchmarking 1 1 u\nBenchmarkA 0 1 u\nBenchmarkA x 1 u\nBenchmarkA 1 1\nUnit u a=b\n"
      "BenchmarkA 7 1 ns/op bad u 2 v 3 v 4\n");
  ASSERT_EQ(benchmarks.size(), 1);
  EXPECT_EQ(benchmarks[0].iterations, 7);
  EXPECT_THAT(benchmarks[0].result, ElementsAre(Pair("ns/op", 1), Pair("v", 3)));
  EXPECT_FALSE(benchmarks[0].config.at("gomaxprocs").value.has_value());
}

TEST(Parse, FailsIfTheStreamDoes) {
  std::ifstream absent("testdata/absent"), folder("testdata");
  EXPECT_FALSE(Parse(absent).ok());
  EXPECT_FALSE(Parse(folder).ok());
}

TEST(ParseValues, TypesEachKeyByAllItsValues) {
  auto benchmarks =
      ParseText("BenchmarkA/i=1/f=1/d=0/t=1 1 1 u\nBenchmarkA/i=2/f=2.5/d=5ms/t=5ms 1 1 u");
  ParseValues(benchmarks);
  auto& config = benchmarks[0].config;
  EXPECT_EQ(std::any_cast<int64_t>(config["i"].value), 1);
  EXPECT_EQ(std::any_cast<double>(config["f"].value), 1);
  EXPECT_EQ(std::any_cast<std::chrono::nanoseconds>(config["d"].value).count(), 0);
  EXPECT_EQ(std::any_cast<std::string>(config["t"].value), "1");

  ParseValues(benchmarks, {});
  EXPECT_EQ(std::any_cast<std::string>(config["i"].value), "1");
}

TEST(ParseValues, TriesTheCallersParsersInOrder) {
  auto benchmarks = ParseText("BenchmarkA/on=1/n=1 1 1 u\nBenchmarkA/on=0/n=2 1 1 u");
  std::vector<ValueParser> parsers = DefaultValueParsers();
  parsers.insert(parsers.begin(), [](std::string_view text) {
    return text == "0" || text == "1" ? std::any(text == "1") : std::any();
  });
  ParseValues(benchmarks, parsers);
  EXPECT_TRUE(std::any_cast<bool>(benchmarks[0].config["on"].value));
  EXPECT_EQ(std::any_cast<int64_t>(benchmarks[0].config["n"].value), 1);
}

TEST(Fprint, AlignsEachBlockAndReadsBack) {
  const std::string text =
      "commit: a1\n\n"
      "BenchmarkSort-8                  1000  1500.5  ns/op  12  B/op\n"
      "BenchmarkSort/size:10/wait:1.5s    20   2e+06  ns/op   3  MB/s\n"
      "\ncommit: b2\nnote: x\n\n"
      "BenchmarkA/n:2/gomaxprocs:4  1  1  ns/op  2  MB/s  3  B/op\n"
      "BenchmarkA/n:-2-1            1  1  u\n";
  EXPECT_EQ(Printed(ParseText(text)), text);
}

TEST(Fprint, EndsTheLineOfARecordWithNoResults) {
  EXPECT_EQ(Printed({{.name = "A", .iterations = 1}, {.name = "B", .iterations = 2}}),
            "BenchmarkA  1\nBenchmarkB  2\n");
}

TEST(Fprint, RefusesWhatWouldNotReadBack) {
  EXPECT_EQ(Printed({{.name = "A"}, {.name = "A b"}}),
            "cannot write \"BenchmarkA b\": a name or unit must be one word");
  EXPECT_EQ(Printed({{.config = {{"Key", {.raw_value = "v", .in_block = true}}}}}),
            "cannot write the key \"Key\" with the value \"v\" in a configuration line");
  std::ofstream full("/dev/full");
  EXPECT_FALSE(Fprint(full, ParseText("BenchmarkA 1 1 u")).ok());
}

}  // namespace
}  // namespace benchsieve::bench
