#include "tests/formats/keys.h"
#include "tests/formats/reading.h"
#include "tests/support/scratch.h"

namespace benchsieve::formats {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pair;

TEST(OtavaTest, ARowIsACommitAndAColumnABenchmark) {
  const std::string records = Converted(FileText("testdata/formats/otava.csv"));
  EXPECT_EQ(ValuesOfKey(records, "commit"), "9f1c2d3 1234567 0012e45");
  EXPECT_EQ(ValuesOfKey(records, "host"), "alpha");
  EXPECT_THAT(ValuesIn(records),
              ElementsAre(Pair("BenchmarkLatency ns/op", ElementsAre(1.5e6, 2.25e6)),
                          Pair("BenchmarkRequests requests", ElementsAre(8100, 8150, 7900))));
}

TEST(OtavaTest, RowsAreSortedByTimeInAnyZone) {
  const std::string records = Converted(
      "Nightly runs\nTime;Commit;Score\n2026.03.03 9:00:00 +0100;c;3,5\n"
      "2026-03-03T08:30:00Z;d;4,5\n2026/3/2;b;2,5\n2026/3/2;a;1,5\n");
  EXPECT_EQ(ValuesOfKey(records, "commit"), "a b c d");
  EXPECT_THAT(ValuesIn(records)["BenchmarkScore score"], ElementsAre(1.5, 2.5, 3.5, 4.5));
}

TEST(OtavaTest, ADateWithTwoReadingsKeepsTheOrderOfTheFile) {
  const Recording read = Read("time,commit,x\n02/01/2026,a,1\n01/02/2026,b,2\n");
  EXPECT_EQ(ValuesOfKey(read.text, "commit"), "a b");
  EXPECT_THAT(read.warnings, ElementsAre(HasSubstr("in:2: \"02/01/2026\" is no time like")));
}

TEST(OtavaTest, BranchesStayApart) {
  EXPECT_THAT(
      ValuesIn(Converted("time,commit,branch,x\n2026-01-01,a,main,1\n2026-01-02,b,1.2,5\n")),
      ElementsAre(Pair("BenchmarkX/branch=1.2 x", ElementsAre(5)),
                  Pair("BenchmarkX/branch=main x", ElementsAre(1))));
}

TEST(OtavaTest, OtherTablesWithATimeAndACommitAreNoHistory) {
  constexpr std::string_view kNumbers = "time,commit,x\n1772442000,a,1\n1772355600,b,2\n";
  EXPECT_EQ(ValuesOfKey(Read(kNumbers).text, "commit"), "");
  EXPECT_EQ(ValuesOfKey(Converted(kNumbers, {.from = "otava"}), "commit"), "b a");
}

TEST(OtavaTest, AMetricInAnOddSpellingIsNotTakenForText) {
  for (const char* cell : {"1.5 ms", "8 100", "8\u00A0100"}) {
    EXPECT_THAT(Read(Concat("time,commit,x,y\n2026-01-01,a,1,", cell)).error,
                HasSubstr("in the column \"y\" is not a number"));
  }
}

TEST(OtavaTest, DamageIsNamedWithItsLine) {
  constexpr std::string_view kStart = "time,commit,x\n2026-01-01,a,1\n";
  EXPECT_THAT(Read(Concat(kStart, "2026-01-02,,2\n")).error,
              HasSubstr("in:3: the column \"commit\" is empty"));
  EXPECT_THAT(Read(Concat(kStart, "2026-01-02,b\n")).error,
              HasSubstr("in:3: this row has 2 fields"));
  EXPECT_THAT(Read(Concat(kStart, "2026-01-02,b,slow\n")).error,
              testing::AllOf(HasSubstr("in:3: "), HasSubstr("\"slow\"")));
}

}  // namespace
}  // namespace benchsieve::formats
