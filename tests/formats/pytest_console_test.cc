// The tables that pytest-benchmark prints.

#include "tests/formats/outcome.h"

namespace benchsieve::formats {
namespace {

using testing::ElementsAre;

TEST(PytestConsoleTest, ReadsMediansAndOnlyTheFailuresOfBenchmarks) {
  const std::string log = SampleFile("pytest-console.txt");
  EXPECT_THAT(RecordsOf(log), ElementsAre("Test_dumps 1 7274 ns/op", "Test_join 1 9382780 ns/op",
                                          "Test_sorted/param=in_order 1 2009763 ns/op",
                                          "Test_sorted/param=reversed 1 1472617 ns/op",
                                          "--- FAIL: BenchmarkTest_broken"));
  ExpectWarning(log, "JSONDecodeError");
}

TEST(PytestConsoleTest, ReadsLongNamesChosenColumnsAndSavedRuns) {
  EXPECT_THAT(RecordsOf(SampleFile("pytest-compare.txt")),
              ElementsAre("pkg: tests/test_speed.py", "TestJoin::test_join 1 12183100 ns/op",
                          "Test_sorted/param=in_order/run=0001_a 1 2605582.3 ns/op",
                          "Test_sorted/param=in_order 1 2219291 ns/op",
                          "Test_sorted/param=reversed/run=0001_a 1 1994777.2 ns/op",
                          "Test_sorted/param=reversed 1 1218675.3 ns/op"));
}

TEST(PytestConsoleTest, ItsGroupTellsATestFromItsNamesake) {
  const auto table = [](std::string_view group, std::string_view mean) {
    return Concat("Computing stats ...\r--- benchmark '", group,
                  "': 1 tests ---\nName (time in ns)  Mean\n----------\ntest_a  ", mean,
                  "\n----------\n");
  };
  EXPECT_THAT(RecordsOf(table("read", "1.0000") + table("write", "2.0000")),
              ElementsAre("Test_a/group=read 1 1 ns/op", "Test_a/group=write 1 2 ns/op"));
}

TEST(PytestConsoleTest, SaysWhatItCannotRead) {
  ExpectRefusal("Name (time in us)  Min  Max\ntest_a  1.0000  2.0000\n",
                "in:1: this table has neither Median nor Mean");
  ExpectWarning("Name (time in us)  Min  Mean\ntest_a  1.0000  2.0", "in:2: this row is cut");
}

}  // namespace
}  // namespace benchsieve::formats
