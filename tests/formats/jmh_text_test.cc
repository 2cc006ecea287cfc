// JMH's CSV, its table and its log.

#include "tests/formats/outcome.h"

namespace benchsieve::formats {
namespace {

using testing::ElementsAre;

std::string JmhLog(std::string_view forks) {
  return Concat(
      "# Threads: 4 threads, will synchronize iterations\n"
      "# Benchmark mode: Average time, time/op\n# Benchmark: org.demo.Text.join\n",
      forks);
}

TEST(JmhCsvTest, ReadsTheScoreInItsUnit) {
  EXPECT_THAT(RecordsOf(SampleFile("jmh.csv")),
              ElementsAre("pkg: demo", "Text.build/size=10/mode=thrpt/threads=1 1 412500 ops/s",
                          "Text.build/size=10/mode=avgt/threads=1 1 2431 ns/op",
                          "Text.build/size=1000/mode=avgt/threads=1 1 118250 ns/op",
                          "Text.load/mode=ss/threads=1 1 14750000 ns/op"));
  EXPECT_THAT(RecordsOf(SampleFile("jmh-gc.csv")),
              ElementsAre("pkg: demo", "Text.split/mode=avgt/threads=1 1 310.25 ns/op 480 B/op"));
}

TEST(JmhCsvTest, ReadsWhatASpreadsheetSortedAndRestyled) {
  EXPECT_THAT(RecordsOf("Results;;;;;\r\nunit;benchmark;mode;threads;samples;score\r\n"
                        "B/op;A.b:·gc.alloc.rate.norm;avgt;1;5;24\r\n;;;;;\r\n"
                        "us/op;A.b;avgt;1;5;2,431\r\n"),
              ElementsAre("A.b/mode=avgt/threads=1 1 2431 ns/op 24 B/op"));
}

TEST(JmhCsvTest, SaysWhatIsWrongWithATable) {
  const std::string header = "Benchmark,Mode,Samples,Score,Unit";
  ExpectRefusal(header + "\nA.b,avgt,5,2.5\n", "in:2: this row has 4 fields, but the header in");
  ExpectRefusal(header + "\nA.b,avgt,5,fast,ns/op\n", R"(in:2: "fast" in the column "Score")");
  ExpectRefusal(header + "\nA.b,avgt,5,2.5,\n", R"(in:2: the column "Unit" is empty)");
  ExpectRefusal(header + "\n\"A.b", "in:2: a quote in this row is never closed");
  ExpectRefusal(header + "\nA.b,avgt,5,\"2,431\",ns/op\n", "may be a decimal mark or group");
  ExpectWarning(header + ",JDK\nA.b,avgt,5,2.5,ns/op,21\n", R"(in:1: the column "JDK" is not)");
  ExpectWarning(header + "\nA.b,avgt,5,2.5,ns/op\nA.c", R"(in:3: "A.c" is no row)");
}

TEST(JmhTableTest, ReadsScoresAndNoPercentiles) {
  EXPECT_THAT(
      RecordsOf(SampleFile("jmh-table.txt")),
      ElementsAre("Text.build/size=10/mode=thrpt 1 412500 ops/s",
                  "Text.build/size=10/mode=avgt 1 2431 ns/op",
                  "Text.build/size=1000/mode=avgt 1 118250 ns/op",
                  "Text.find/mode=sample 1 7500 ns/op", "Text.load/mode=ss 1 14750000 ns/op"));
}

TEST(JmhTableTest, TellsParametersByTheirPlace) {
  EXPECT_THAT(RecordsOf("[info] Benchmark     (a)  (b)  Mode  Cnt  Score   Error  Units\n"
                        "[info] x.A.b         p q    1  avgt    5  2,500 ? 0,100  ns/op\n"
                        "[info] y.A.b           p       avgt    5  3,500 Â± 0,100  ns/op\n"
                        "[info] y.A.c r 2 avgt 4,500 ns/op  <- the new one\n"),
              ElementsAre("pkg: x", "A.b/a=p_q/b=1/mode=avgt 1 2.5 ns/op", "pkg: y",
                          "A.b/a=p/mode=avgt 1 3.5 ns/op", "A.c/a=r/b=2/mode=avgt 1 4.5 ns/op"));
  ExpectRefusal("Benchmark (a) (b) Mode Cnt Score Error Units\nA.b x y z avgt 4.500 ns/op\n",
                "in:2: this row has 3 words for the header's 2 parameters");
}

TEST(JmhTableTest, AMagnitudeIsNoScore) {
  constexpr std::string_view kTable =
      "Benchmark               Mode  Cnt   Score   Error   Units\n"
      "A.b                     avgt    5   2.500 ± 0.100   ns/op\n"
      "A.b:gc.alloc.rate       avgt    5  ≈ 10⁻³          MB/sec\n"
      "A.b:gc.alloc.rate.norm  avgt    5  ≈ 10⁻⁶            B/op\n"
      "A.c                     avgt    5  ≈ 10⁻⁹            s/op\n"
      "A.d                     avgt    5   2.5";
  EXPECT_THAT(RecordsOf(kTable), ElementsAre("A.b/mode=avgt 1 2.5 ns/op 0 B/op"));
  ExpectWarning(kTable, "in:5: BenchmarkA.c/mode=avgt has only the magnitude");
  ExpectWarning(kTable, "in:6: this row is cut or damaged");
}

TEST(JmhLogTest, AForkIsASampleAndTheClosingTableIsNone) {
  const std::string log = SampleFile("jmh-log.txt");
  const std::string run =
      "BenchmarkText.build/size=10/mode=avgt/threads=1 1 24246 ns/op\n"
      "BenchmarkText.build/size=10/mode=avgt/threads=1 1 24508.333 ns/op\n"
      "BenchmarkText.build/size=10/mode=avgt/threads=1 1 23607.333 ns/op\n"
      "BenchmarkText.build/size=1000/mode=avgt/threads=1 1 122259.667 ns/op\n"
      "BenchmarkText.build/size=1000/mode=avgt/threads=1 1 116233.667 ns/op\n"
      "BenchmarkText.build/size=1000/mode=avgt/threads=1 1 122656 ns/op\n";
  ExpectSameValues(Converted(log), run, 1e-7);
  ExpectSameValues(Converted(log + log), run + run, 1e-7);
}

TEST(JmhLogTest, FindsScoresAmongOtherOutput) {
  EXPECT_THAT(
      RecordsOf(JmhLog("# Parameters: (list = a, b, n = 2)\n"
                       "# Warmup Fork: 1 of 1\nIteration   1: 99.000 ns/op\n"
                       "# Fork: 1 of 2\n# Warmup Iteration   1: hello\n77.000 ns/op\n"
                       "Iteration   1: hello\n2,000 ±(99.9%) 0,500 ns/op\n"
                       "       gc.alloc.rate:      9,000 MB/sec\n"
                       "       gc.alloc.rate.norm: 16,000 B/op\n"
                       "# Fork: 2 of 2\nIteration   1: (*interrupt*) 4,000 ns/op\n")),
      ElementsAre("pkg: org.demo", "Text.join/list=a,_b/n=2/mode=avgt/threads=4 1 2 ns/op 16 B/op",
                  "Text.join/list=a,_b/n=2/mode=avgt/threads=4 1 4 ns/op"));
  ExpectWarning(JmhLog("Iteration   1: 2.000 ns/op\nIteration   2: 2.0"),
                "has a score for 1 of 2 iterations");
}

TEST(JmhLogTest, OneMagnitudeLeavesAllIterationsOut) {
  const std::string log = JmhLog("Iteration   1: 0.001 s/op\nIteration   2: ≈ 10⁻⁴ s/op\n");
  EXPECT_THAT(RecordsOf(log), ElementsAre());
  ExpectWarning(log, "has only the magnitude");
}

TEST(JmhLogTest, AThrowOrADeadForkIsAFailure) {
  const std::string name = "Text.join/mode=avgt/threads=4";
  const std::string thrown =
      JmhLog("# Warmup Iteration   1: <failure>\n\njava.lang.IllegalStateException: no\n\tat x\n");
  EXPECT_THAT(RecordsOf(thrown), ElementsAre("pkg: org.demo", "--- FAIL: Benchmark" + name));
  ExpectWarning(thrown, "java.lang.IllegalStateException: no");
  EXPECT_THAT(RecordsOf(JmhLog("# Fork: 1 of 2\nIteration   1: 2.000 ns/op\n# Fork: 2 of 2\n"
                               "Iteration   1: <forked VM failed with exit code 134>\n")),
              ElementsAre("pkg: org.demo", name + " 1 2 ns/op", "--- FAIL: Benchmark" + name));
}

TEST(JmhLogTest, RunsOnDifferentJvmsStayApart) {
  const auto run = [](std::string_view jdk) {
    return Concat("# VM version: JDK ", jdk, ", OpenJDK\n", JmhLog("Iteration   1: 2.000 ns/op\n"),
                  "Benchmark Mode Cnt Score Error Units\nText.join avgt 2.000 ns/op\n");
  };
  EXPECT_THAT(RecordsOf(run("17") + run("21") + run("17")),
              ElementsAre("pkg: org.demo", "Text.join/mode=avgt/threads=4/jdk=17 1 2 ns/op",
                          "Text.join/mode=avgt/threads=4/jdk=21 1 2 ns/op",
                          "Text.join/mode=avgt/threads=4/jdk=17 1 2 ns/op"));
}

TEST(JmhLogTest, JsonInTheSameLogIsReadInstead) {
  const std::string json = SampleFile("jmh-forks.json");
  EXPECT_EQ(RecordsOf(SampleFile("jmh-log.txt") + json), RecordsOf(json));
}

TEST(JmhLogTest, NamesAreThoseOfTheCsvAndTheJson) {
  const std::vector<std::string> wanted = {"pkg: org.demo",
                                           "Text.join/n=2/mode=avgt/threads=4 1 2 ns/op"};
  EXPECT_EQ(RecordsOf(JmhLog("# Parameters: (n = 2)\nIteration   1: 2.000 ns/op\n")), wanted);
  EXPECT_EQ(RecordsOf("Benchmark,Mode,Threads,Samples,Score,Unit,Param: m,Param: n\n"
                      "org.demo.Text.join,avgt,4,1,2.0,ns/op,,2\n"),
            wanted);
  EXPECT_EQ(RecordsOf(R"([{"benchmark": "org.demo.Text.join", "mode": "avgt", "threads": 4,
      "params": {"n": "2"}, "primaryMetric": {"score": 2, "scoreUnit": "ns/op"}}])"),
            wanted);
}

}  // namespace
}  // namespace benchsieve::formats
