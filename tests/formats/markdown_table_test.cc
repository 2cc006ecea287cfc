#include "formats/common/markdown_table.h"

#include "tests/formats/outcome.h"
#include "text/strings.h"

namespace benchsieve::formats {
namespace {

using testing::ElementsAre;

TEST(FindMarkdownTablesTest, GivesPlainCellsAndTheirLines) {
  const std::vector<MarkdownTable> tables =
      FindMarkdownTables(SplitLines("a | b in prose\n\n| A | B |\n|:--|--:|\n| `x \\| &lt;` | "
                                    "**&lt;1** |\n| | |\n|  | 2\nend\n"));
  ASSERT_EQ(tables.size(), 1);
  EXPECT_THAT(tables[0].header.fields, ElementsAre("A", "B"));
  ASSERT_EQ(tables[0].rows.size(), 2);
  EXPECT_THAT(tables[0].rows[0].fields, ElementsAre("x | &lt;", "<1"));
  EXPECT_THAT(tables[0].rows[1].fields, ElementsAre("", "2"));
  EXPECT_EQ(tables[0].rows[1].line, 7);
}

TEST(FindMarkdownTablesTest, AHeaderStartsATableButARuleAmongRowsDoesNot) {
  const std::vector<MarkdownTable> tables =
      FindMarkdownTables(SplitLines("A | B\n--|--\nx | 1\n--|--\ny | 2\nC | D\n--|--\nz | 3\n"));
  ASSERT_EQ(tables.size(), 2);
  EXPECT_EQ(tables[0].rows.size(), 2);
  EXPECT_THAT(tables[1].header.fields, ElementsAre("C", "D"));
}

TEST(HyperfineTablesTest, TheCsvGivesTheMedianUnderTheNameOfTheJson) {
  EXPECT_THAT(
      RecordsOf(SampleFile("hyperfine.csv")),
      ElementsAre("Command/cmd=gzip_-c_-1_words.txt/level=1 1 12099218 ns/op",
                  testing::StartsWith("Command/cmd=gzip_-c_-9_words.txt/level=9 1 14074020")));
  EXPECT_EQ(RecordsOf("command,mean,stddev,user,system,min,max,parameter_n\n"
                      "\"a,\n b\",0.5,0,0,0,0.5,0.5,3\n"),
            RecordsOf(R"({"results": [{"command": "a,\n b", "mean": 0.5,
                          "parameters": {"n": "3"}}]})"));
}

TEST(HyperfineTablesTest, ARowOfTotalsIsLeftOutButACommandOfThatNameIsNot) {
  const std::string table =
      "Command,Mean,Stddev,User,System,Parameter n\na,1,0,0,0,1\nb,2,0,0,0,2\n";
  EXPECT_THAT(
      RecordsOf(table + "Total,3,0,0,0,\n"),
      ElementsAre("Command/cmd=a/n=1 1 1000000000 ns/op", "Command/cmd=b/n=2 1 2000000000 ns/op"));
  ExpectWarning(table + "Total,3,0,0,0,\n", "in:4: this row is the total of those above");
  EXPECT_EQ(RecordsOf(table + "total,4,0,0,0,3\n").size(), 3);
}

TEST(HyperfineTablesTest, TheMarkdownGivesTheMean) {
  EXPECT_THAT(RecordsOf(SampleFile("hyperfine.md")),
              ElementsAre("Command/cmd=sort_-n_words.txt 1 13700000 ns/op",
                          "Command/cmd=cut_-d,_-f1_words.txt_|_x 1 2500000 ns/op"));
  EXPECT_THAT(RecordsOf("| Command | Mean [s] |\n|:-|-:|\n| `a` | 1.5 |\n"
                        "| Command | Mean [µs] |\n|:-|-:|\n| `a` | 2.5 ± 0.1 |\n"),
              ElementsAre("Command/cmd=a 1 1500000000 ns/op", "Command/cmd=a 1 2500 ns/op"));
  ExpectRefusal("| Command | Mean [?s] |\n|-|-|\n| a | 1.5 |\n",
                R"(in:1: "?s" is no unit of time)");
  ExpectRefusal("| Command | Mean [s] |\n|-|-|\n| a | b | 1.5 |\n", "in:3: this row has 3 fields");
}

TEST(MarkdownHeadingTest, ARowUnderTwoHeadingsGetsAWarning) {
  const auto pooled = testing::Contains(testing::HasSubstr("also stands under an earlier heading"));
  for (const std::string table : {"| Command | Mean [s] |\n|:-|-:|\n| `a` | 1.5 |\n\n",
                                  "| Method | N | Mean |\n|-|-|-:|\n| A | 1 | 1.5 ns |\n\n"}) {
    EXPECT_THAT(Read(Concat("# Small\n", table, "# Large\n", table)).warnings, pooled);
    EXPECT_THAT(Read(Concat("# Runs\n", table, table)).warnings, testing::Not(pooled));
  }
}

}  // namespace
}  // namespace benchsieve::formats
