// Harnesses that print a tree or groups: tasty-bench, Haskell's criterion and divan.

#include "tests/formats/outcome.h"

namespace benchsieve::formats {
namespace {

using testing::ElementsAre;

TEST(TastyBenchTest, TheConsoleAndTheCsvGiveTheSameNames) {
  EXPECT_THAT(RecordsOf(SampleFile("tasty-bench.csv")),
              ElementsAre("All.sort.100 1 4815.23 ns/op 21480 B/op",
                          "All.sort.1000,_reversed 1 61250.9 ns/op 260310 B/op"));
  EXPECT_THAT(
      RecordsOf(SampleFile("tasty-bench.txt")),
      ElementsAre("All.sort.100 1 4820 ns/op 21504 B/op", "All.sort.1000 1 61300 ns/op 260096 B/op",
                  "All.nub.100 1 112000 ns/op 800 B/op"));
}

TEST(TastyBenchTest, ReadsEachShapeOfAnEstimate) {
  EXPECT_THAT(RecordsOf("All\n  a: OK (0.2s)\n    63.1 us +-3.4 us\n  b: OK\n    1.234 s\n"
                        "  c: OK\n    809  ps ±  73 ps, 0.50x\n"
                        "  d: OK\n    2.00 ms,           1.5 MB allocated,   0 B  copied\n"),
              ElementsAre("All.a 1 63100 ns/op", "All.b 1 1234000000 ns/op", "All.c 1 0.809 ns/op",
                          "All.d 1 2000000 ns/op 1572864 B/op"));
}

TEST(TastyBenchTest, OtherOutputDoesNotChangeNames) {
  constexpr std::string_view kRun =
      "Benchmark b: RUNNING...\nAll\n  g\n    a: This one is slow.\nvery\nOK\n      1.00 s\n"
      "loading\n    b: OK\n      2.00 s\n\nAll 2 tests passed (9.00s)\n";
  EXPECT_THAT(RecordsOf(kRun),
              ElementsAre("All.g.a 1 1000000000 ns/op", "All.g.b 1 2000000000 ns/op"));
  EXPECT_EQ(ValuesIn(Converted(Concat(kRun, kRun)))["BenchmarkAll.g.b ns/op"].size(), 2);
}

TEST(TastyBenchTest, AThrowIsAFailureAndABoundIsAWarning) {
  constexpr std::string_view kRun =
      "All\n  a: FAIL\n    Exception: empty list\n  b: TIMEOUT (1.00s)\n"
      "  c: FAIL\n    2.00 ns ± 0.1 ns, 30% more than baseline\n";
  EXPECT_THAT(RecordsOf(kRun), ElementsAre("All.c 1 2 ns/op", "--- FAIL: BenchmarkAll.a",
                                           "--- FAIL: BenchmarkAll.b"));
  ExpectWarning(kRun, "Exception: empty list");
  ExpectWarning(kRun, "in:6: BenchmarkAll.c is outside the bounds");
  EXPECT_EQ(Converted("All\n  plain: OK\n  a: OK\n    2 ns\n"), "BenchmarkAll.a 1 2 ns/op\n");
  ExpectWarning("All\n  a: OK\n    2 ns\n  b: OK\n    2.", "in:4: BenchmarkAll.b has no time");
  EXPECT_EQ(Read("checksum: OK\nsignature: FAIL\n").error, "unknown");
}

TEST(TastyBenchTest, ANameHasALimit) {
  ExpectRefusal(Concat(std::string(5000, 'g'), "\n  a: OK\n    1.00 s\n"),
                "in:3: this name with its groups is longer than the limit of 4096 bytes");
}

TEST(HaskellCriterionTest, EachAppendedRunIsASample) {
  EXPECT_THAT(RecordsOf(SampleFile("criterion-hs.csv")),
              ElementsAre("Sort/arg=100 1 4815.23 ns/op", "Sort/arg=1000 1 61250.9 ns/op",
                          "Sort/arg=100 1 4902.11 ns/op", "Sort/arg=1000 1 60873.3 ns/op"));
}

TEST(HaskellCriterionTest, TheConsoleGivesTheMeanAndNotTheSlope) {
  constexpr std::string_view kRun =
      "benchmarking sort/100\ntime                 4.900 μs   (4.800 μs .. 5.000 μs)\n"
      "mean                 4.815 μs   (4.771 μs .. 4.877 μs)\n"
      "std dev              149.2 ns   (105.9 ns .. 226.3 ns)\n\nbenchmarking nub\n";
  EXPECT_THAT(RecordsOf(Concat(kRun, "b: empty list\nBenchmark b: ERROR\n")),
              ElementsAre("Sort/arg=100 1 4815 ns/op", "--- FAIL: BenchmarkNub"));
  ExpectWarning(kRun, "in:6: BenchmarkNub has no line with its mean");
}

std::string DivanTree(std::string_view rows) {
  return Concat("text  fastest │ slowest │ median │ mean │ samples │ iters\n", rows);
}

TEST(DivanTest, ReadsTheMedianOfEachLeaf) {
  EXPECT_THAT(RecordsOf(SampleFile("divan.txt")),
              ElementsAre("pkg: text", "Checksum 1 1457 ns/op", "Join/arg=10 1 91.53 ns/op",
                          "Join/arg=1000 1 8102 ns/op", "Split/arg=10 1 1987000 ns/op"));
  EXPECT_THAT(RecordsOf(DivanTree("╰─ 5 ms   │ │ │ │ │\n"
                                  "   ╰─ t=4  1 m │ 2 m │ 1.5 m │ 1.5 m │ 1 │ 1\n")),
              ElementsAre("pkg: text", "X5_ms/t=4 1 90000000000 ns/op"));
}

TEST(DivanTest, OutputMayPartANameFromItsFiguresAndAPanicIsAFailure) {
  EXPECT_THAT(RecordsOf(DivanTree("├─ a  hello\nworld\n1 ns │ 3 ns │ 2 ns │ 2 ns │ 1 │ 1\n"
                                  "╰─ b  \nthread 'main' panicked at benches/text.rs:7:5:\n")),
              ElementsAre("pkg: text", "A 1 2 ns/op", "--- FAIL: BenchmarkB"));
  ExpectWarning(DivanTree("╰─ a  1 ns │ 3 ns │ 2"), "in:2: BenchmarkA has no median");
}

}  // namespace
}  // namespace benchsieve::formats
