// Drives a real Google Benchmark program, and plain commands with --paired.

#include "tests/suites/project.h"
#include "text/strings.h"

namespace benchsieve {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

class GbenchSuiteTest : public ProjectTest {
 protected:
  GbenchSuiteTest() {
    Write("bench.cc", R"(#include <benchmark/benchmark.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
extern const int factor;
static void Spin(benchmark::State& state) {
  for (auto _ : state)
    for (int i = 0; i < state.range(0) * factor; ++i) benchmark::DoNotOptimize(i);
}
BENCHMARK(Spin)->Name("spin<a+b>")->Arg(500);
static void Sleep(benchmark::State& state) {
  for (auto _ : state) usleep(1000 * factor);
}
BENCHMARK(Sleep)->UseRealTime();
int main(int count, char** words) {
  // Addresses are chosen at random page by page, so this shows the layout.
  fprintf(fopen(getenv("ADDRESSES"), "a"), "%lu\n", (unsigned long)&Spin % 4096);
  benchmark::Initialize(&count, words);
  benchmark::RunSpecifiedBenchmarks();
}
)");
    Write("Makefile",
          "CXXFLAGS ?= -O1\nbench: bench.o factor.o\n\tc++ $^ -o $@ -lbenchmark -lpthread\n");
    SetFactor(1);
    Commit();
  }

  void SetFactor(int factor) const {
    Write("factor.cc", Concat("extern const int factor = ", std::to_string(factor), ";\n"));
  }

  std::string Measure(const std::string& flags) const {
    return Try("ADDRESSES=$PWD/.git/addresses benchsieve run --rev main --suite gbench:bench " +
               flags);
  }
};

TEST_F(GbenchSuiteTest, VariesTheLayoutAndLeavesTheCheckoutAlone) {
  SetFactor(4);
  EXPECT_THAT(
      Measure("--build make --threshold 50%"),
      AllOf(StartsWith("1 FAIL: 2 regressed"), HasSubstr("Spin<a+b>/arg=500"),
            ContainsRegex("Sleep[^\n]*in turns, as it waits"), Not(HasSubstr("not varied"))));
  EXPECT_EQ(Shell("git status --short").out, " M factor.cc\n");
  EXPECT_GE(std::stoi(Shell("sort -u .git/addresses | wc -l").out), 3);
  EXPECT_EQ(Shell("awk '$1 % 64' .git/addresses").out, "");
}

TEST_F(GbenchSuiteTest, TheSameProgramIsNotMeasured) {
  Write("factor.cc", "extern const int factor = 1;  // A comment.\n");
  EXPECT_THAT(Measure("--build 'make CXXFLAGS=-g'"),
              HasSubstr("Both sides build the same programs"));
}

TEST_F(GbenchSuiteTest, TheSameProgramIsMeasuredIfItReadsAChangedFile) {
  Write("factor.cc", R"(#include <stdio.h>
extern const int factor = fgetc(fopen("factor.txt", "r")) - '0';
)");
  Write("factor.txt", "1");
  Commit();
  Write("factor.txt", "5");
  EXPECT_THAT(Measure("--build make --threshold 50% --only Sleep"),
              StartsWith("1 FAIL: 1 regressed"));
}

TEST_F(GbenchSuiteTest, SaysSoIfItCannotVaryTheLayout) {
  SetFactor(2);
  EXPECT_THAT(Measure("--build \"PATH='$PATH' make\" --rounds 2"),
              HasSubstr("the layout of the code is not varied"));
}

TEST_F(ProjectTest, PairedCommandsAreJudgedByWhatTheyCost) {
  const std::string count = "'i=0; while [ $i -lt ";
  const std::string rest = " ]; do i=$((i + 1)); done' ";
  EXPECT_THAT(Try(Concat("benchsieve run --paired --threshold 50% ", count, "5000", rest, count,
                         "25000", rest)),
              StartsWith("1 FAIL: 1 regressed"));
  EXPECT_THAT(Try("benchsieve run --paired --threshold 50% 'sleep 0.02' 'sleep 0.1'"),
              AllOf(StartsWith("1 FAIL: 1 regressed"), HasSubstr("in turns, as it waits")));
  EXPECT_THAT(Try("benchsieve run --paired true false"), StartsWith("1 FAIL: 1 failed"));
  EXPECT_THAT(Try("benchsieve run --paired false true"), Not(StartsWith("0 ")));
  Write("two.yaml", "calls: [{command: 'true'}, {command: 'true'}]\nvariants: {a: {}, b: {}}");
  EXPECT_THAT(Try("benchsieve run --paired -f two.yaml"),
              HasSubstr("need one plain command or harness"));
}

TEST_F(ProjectTest, PairsThatReadTheSameChangedFileDoNotPass) {
  Write("input", "1");
  Commit();
  Write("input", "2");
  EXPECT_THAT(Try("CHECKOUT=$PWD benchsieve run --rev main --paired 'cat $CHECKOUT/input'"),
              AllOf(StartsWith("3 UNDECIDED"), HasSubstr("main read input from your checkout")));
}

}  // namespace
}  // namespace benchsieve
