// Each value has the size that its harness meant, and is better in the harness's direction.

#include "tests/formats/reading.h"
#include "tests/support/cli.h"

namespace benchsieve::formats {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pair;

TEST(ScaleTest, CriterionsBitsHaveOneUnitAtAnySize) {
  EXPECT_EQ(
      ValuesInUnit(Converted("a  time:   [1 ns 1 ns 1 ns]\n  thrpt:  [1 b/s 960 Mb/s 1 Gb/s]\n"
                             "b  time:   [1 ns 1 ns 1 ns]\n  thrpt:  [1 b/s 2 Gb/s 3 Gb/s]\n"),
                   "bits/s"),
      (ValuesByName{{"A", {960e6}}, {"B", {2e9}}}));
}

TEST(ScaleTest, GoogleBenchmarksGigaIsDecimalWhereItKnowsGibi) {
  auto rates = ValuesInUnit(Converted(Pitfall("gbench-bytes.txt")), "B/s");
  EXPECT_THAT(rates["BM_Pack/iterations=100/manual_time"], ElementsAre(2.5e9));
  EXPECT_THAT(rates["BM_Copy/iterations=100/manual_time"], ElementsAre(3.8147 * 0x1p30));
  EXPECT_EQ(ValuesInUnit(Converted("Benchmark Time CPU Iterations\n"
                                   "A 1 ns 1 ns 9 bytes_per_second=2G/s\n"),
                         "B/s"),
            (ValuesByName{{"A", {0x1p31}}}));
}

TEST(ScaleTest, OnACoarseClockTheMeanStandsForTheMedian) {
  EXPECT_THAT(ValuesInUnit(Converted(Pitfall("vitest-coarse.json"))),
              ElementsAre(Pair("Color/blend", ElementsAre(DoubleNear(11541.411, 1e-3)))));
  const auto time = [](std::string_view latency) {
    return ValuesInUnit(Converted(Concat(R"([{"name": "a", "latency": {)", latency, "}}]")))["A"];
  };
  EXPECT_THAT(time(R"("min": 0.1, "p50": 0.1, "max": 0.3, "mean": 0.145)"), ElementsAre(145e3));
  EXPECT_THAT(time(R"("min": 0.09, "p50": 0.1, "max": 0.3, "mean": 0.145)"), ElementsAre(100e3));
  EXPECT_THAT(time(R"("samples": [0, 0, 0, 0.1], "mean": 0.025)"), ElementsAre(25e3));
}

TEST(DirectionTest, IsTheHarnesssOwn) {
  EXPECT_EQ(
      Converted("Benchmark Time CPU Iterations\n"
                "A 1 ns 1 ns 9 packets=2k/s each=5ms cache_misses=3/s errors_per_second=1/s\n"),
      "Unit packets better=higher\nUnit each better=lower\nBenchmarkA 9 1 ns/op 1 cpu-ns/op "
      "2000 packets 0.005 each 3 cache_misses 1 errors/s\n");
  EXPECT_EQ(Converted(R"({"a": {"Latency": {"value": 1}, "File Size": {"value": 2},
                                "build-time": {"value": 3}}})"),
            "Unit file-size better=lower\nUnit file-size assume=exact\n"
            "Unit build-time better=lower\nBenchmarkA 1 1 ns/op 2 file-size 3 build-time\n");
}

TEST(VersionTest, EachFormOfAHarnesssOutputIsRead) {
  const std::string counts = Converted(Pitfall("gungraun-v7.jsonl"));
  EXPECT_EQ(
      ValuesInUnit(counts, "instructions"),
      (ValuesByName{{"Find::lookup::linear/id=small", {412}}, {"Find::lookup::hashed", {655}}}));
  EXPECT_THAT(counts, HasSubstr("Unit estimatedcycles better=lower\n"));
  const std::string tasks = Read(Pitfall("vitest-v5-new.json")).text;
  EXPECT_THAT(tasks, HasSubstr("pkg: route.bench.js\n"));
  EXPECT_THAT(ValuesInUnit(tasks)["Router/build/static"], ElementsAre(DoubleNear(1302477.5, 1e-3)));
  EXPECT_EQ(Converted(R"({"testResults": {"s": [{"name": "a", "hz": 1, "samples": [2]}]}})"),
            "BenchmarkS/a 1 2000000 ns/op\n");
  EXPECT_EQ(ValuesInUnit(Converted("a x 1,000 ops/sec +/- 1.4% (8 runs sampled)\n"
                                   "b   x   20 ops/sec \u00B1 1.4% (8 runs sampled)\n"),
                         "ops/s"),
            (ValuesByName{{"A", {1000}}, {"B", {20}}}));
}

using ScaleCommandTest = CliTest;

TEST_F(ScaleCommandTest, OneWholeNanosecondIsNoRegression) {
  const auto gate = [&](int base, int next) {
    for (const int time : {base, next}) {
      const std::string line = absl::StrFormat("test a ... bench: %d ns/iter (+/- 0)\n", time);
      Write(std::to_string(time), Join(std::vector(10, line), ""));
    }
    return Run({"gate", std::to_string(base), std::to_string(next)}).status;
  };
  EXPECT_EQ(gate(0, 1), 0);
  EXPECT_EQ(gate(2, 3), 0);
  EXPECT_EQ(gate(2, 9), 1);
  EXPECT_EQ(gate(100, 120), 1);
}

TEST_F(ScaleCommandTest, PerfsTaskClockIsReadInEachOfItsUnits) {
  for (const char* line :
       {"84.25 msec task-clock", "84.250000  task-clock (msec)", "84,250,000  task-clock:u"}) {
    Write("perf.log", Concat("  ", line, "\n  0.5 seconds time elapsed\n"));
    EXPECT_THAT(ValuesInUnit(Output({"extract", "perf", "perf.log"}), "cpu-sec/op")["Command"],
                ElementsAre(DoubleNear(0.08425, 1e-12)));
  }
}

}  // namespace
}  // namespace benchsieve::formats
