// The JSON and XML of Deno, mitata, Benchee, phpbench and Swift's package-benchmark.

#include "tests/formats/outcome.h"
#include "tests/support/cli.h"

namespace benchsieve::formats {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(DenoTest, ReadsTheMeanAndFailures) {
  EXPECT_THAT(
      RecordsOf(SampleFile("deno-bench.json")),
      ElementsAre("pkg: text_bench.js", "Sort_copy 35646 14031 ns/op",
                  "Build/join 18 7418.2609 ns/op", "Build/concat 38 1984.6369315789473 ns/op"));
  EXPECT_THAT(RecordsOf(SampleFile("deno-bench-failed.json")),
              ElementsAre("pkg: fail_bench.js", "Parse 104 559.3050721153845 ns/op",
                          "--- FAIL: BenchmarkBroken"));
}

TEST(DenoTest, ThePackageTellsFilesApartButNotCheckouts) {
  EXPECT_THAT(RecordsOf(R"({"runtime": "Deno", "benches": [
      {"origin": "file:///old/read/b.ts", "name": "a", "results": [{"ok": {"avg": 1}}]},
      {"origin": "file:///old/thread/b.ts", "name": "a", "results": [{"ok": {"avg": 2}}]},
      {"origin": "file:///old/read/c.ts", "name": "a", "results": [{"ok": {"avg": 3}}]}]})"),
              ElementsAre("pkg: read/b.ts", "A 1 1 ns/op", "pkg: thread/b.ts", "A 1 2 ns/op",
                          "pkg: c.ts", "A 1 3 ns/op"));
}

TEST(MitataTest, ReadsEachSampleAndNoCalibration) {
  auto values = ValuesIn(Converted(SampleFile("mitata.json")));
  EXPECT_EQ(values.size(), 3);
  EXPECT_EQ(values["BenchmarkWait ns/op"].size(), 10);
  EXPECT_EQ(values["BenchmarkWait_$ms/ms=50 ns/op"].at(0), 50013432);
  EXPECT_EQ(values["BenchmarkWait_$ms/ms=70 ns/op"].at(11), 71970214);
}

TEST(MitataTest, ReadsGroupsSummariesAndErrors) {
  EXPECT_THAT(RecordsOf(R"({"layout": [{"name": null}, {"name": "g"}], "benchmarks": [
      {"group": 0, "runs": [{"name": "a", "stats": {"samples": null, "p50": 2, "avg": 3}}]},
      {"group": 1, "runs": [{"name": "a", "error": {"message": "no"}}]}]})"),
              ElementsAre("A 1 2 ns/op", "--- FAIL: BenchmarkG/a"));
}

TEST(BencheeTest, ReadsSamplesAndMemory) {
  auto values = ValuesIn(Converted(SampleFile("benchee.json")));
  EXPECT_THAT(values["BenchmarkJoin/input=small ns/op"],
              ElementsAre(2410, 2266, 2321, 2480, 2411, 2529));
  EXPECT_THAT(values["BenchmarkJoin/input=large B/op"], ElementsAre(123136));
  EXPECT_THAT(RecordsOf(R"([
      {"job_name": "a", "input_name": "__no_input", "run_time_data": {"samples": [1]}},
      {"job_name": "a", "tag": "main", "run_time_data": {"statistics": {"median": 2}}}])"),
              ElementsAre("A 1 1 ns/op", "A/tag=main 1 2 ns/op"));
}

TEST(PhpbenchTest, AnIterationIsASampleWhateverTheOutputUnit) {
  const std::string xml = SampleFile("phpbench.xml");
  auto values = ValuesIn(Read(xml).text);
  EXPECT_THAT(values["BenchmarkTextBench::benchJoin/set=small ns/op"],
              ElementsAre(2350, 2539, 2285, 2505));
  EXPECT_THAT(values["BenchmarkTextBench::benchJoin/set=large ns/op"],
              ElementsAre(122220, 124010, 112670, 114350));
  EXPECT_THAT(RecordsOf(xml),
              testing::IsSupersetOf({"pkg: Demo", "--- FAIL: BenchmarkTextBench::benchBroken"}));
  ExpectRefusal(xml.substr(0, 900), "invalid XML");
}

TEST(PhpbenchTest, ReadsTheDumpsOfEarlyReleases) {
  EXPECT_THAT(RecordsOf("<phpbench><suite><benchmark class='B'><subject name='a'><variant revs='2'>"
                        "<iteration net-time='6'/></variant></subject><subject name='b'><variant>"
                        "<iteration revs='4' time-net='8'/></variant></subject></benchmark>"
                        "</suite></phpbench>"),
              ElementsAre("B::a 2 3000 ns/op", "B::b 4 2000 ns/op"));
}

TEST(PhpbenchTest, SuitesWithDifferentTagsStayApart) {
  const auto suite = [](std::string_view tag, std::string_view attributes) {
    return Concat("<suite tag='", tag, "'><benchmark class='B'><subject name='a'>",
                  "<variant revs='2'><iteration ", attributes,
                  "/></variant></subject></benchmark></suite>");
  };
  EXPECT_THAT(RecordsOf(Concat("<phpbench>", suite("", "time-net='2'"),
                               suite("main", "time-net='4'"), "</phpbench>")),
              ElementsAre("B::a 2 1000 ns/op", "B::a/tag=main 2 2000 ns/op"));
  ExpectRefusal(Concat("<phpbench>", suite("", ""), "</phpbench>"),
                R"(in:1: the "time-net" of <iteration> should be a number, but is missing)");
}

using SwiftBaselineTest = CliTest;

TEST_F(SwiftBaselineTest, ReadsTheMedianOverTheScalingFactor) {
  EXPECT_THAT(Run({"convert", "testdata/formats/swift-results.json.gz"}).out,
              testing::AllOf(HasSubstr("pkg: TextBenchmarks\n"),
                             HasSubstr("BenchmarkJoin 1 1486 ns/op 3 allocs/op\n"),
                             HasSubstr("BenchmarkChecksum 1000 859.135 ns/op 3 allocs/op\n")));
}

// With two slots to a bucket, the slots end at 0, 1, 2, 3, 5, 7, 11 and 15.
TEST_F(SwiftBaselineTest, TheMedianIsTheEndOfItsSlot) {
  const auto baseline = [](std::string_view counts, std::string_view highest) {
    return Concat(R"({"baselineName": "a", "results": [{"name": "a"}, [{"metric": {"wallClock": {}},
        "statistics": {"histogram": {"subBucketHalfCountMagnitude": 1, "unitMagnitude": 0,
        "counts": )",
                  counts, R"(, "maxValue": )", highest, "}}}]]}");
  };
  EXPECT_THAT(RecordsOf(baseline("[0,0,0,0,1,0,0,1]", "15")), ElementsAre("A 1 5 ns/op"));
  EXPECT_THAT(RecordsOf(baseline("[0,0,0,0,1,0,1,1]", "15")), ElementsAre("A 1 11 ns/op"));
  EXPECT_THAT(RecordsOf(baseline("[0,0,0,0,0,0,0,1]", "13")), ElementsAre("A 1 13 ns/op"));
  ExpectRefusal(R"({"baselineName": "a", "results": [{"name": "a"}]})", "an array should follow");
}

}  // namespace
}  // namespace benchsieve::formats
