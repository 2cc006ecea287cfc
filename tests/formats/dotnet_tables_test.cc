// BenchmarkDotNet's CSV files and its Markdown.

#include "tests/formats/outcome.h"
#include "tests/support/cli.h"

namespace benchsieve::formats {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(DotnetReportTest, ReadsTimesSizesAndFailuresOfTheCsv) {
  EXPECT_THAT(
      RecordsOf(SampleFile("dotnet-report.csv")),
      ElementsAre("Join/N=100 1 812.4 ns/op 1536 B/op", "Join/N=10000 1 91530.7 ns/op 123136 B/op",
                  "--- FAIL: BenchmarkBroken/N=100"));
}

TEST(DotnetReportTest, ReadsTheMedianOfTheMarkdown) {
  EXPECT_THAT(RecordsOf(SampleFile("dotnet-report-github.md")),
              ElementsAre("Join/N=100 1 799 ns/op 1536 B/op", "Span/N=100 1 240.1 ns/op 0 B/op",
                          "Join/N=10000 1 91002.5 ns/op 123136 B/op",
                          "Span/N=10000 1 22790.3 ns/op 0 B/op"));
}

TEST(DotnetReportTest, CommasGroupDigitsUnlessTheyCannot) {
  EXPECT_THAT(RecordsOf("Method;Job;Mean\nA;Dry;1,250 μs\n"), ElementsAre("A 1 1250000 ns/op"));
  EXPECT_THAT(RecordsOf("Method;Job;Mean;Error;Allocated\nA;Dry;1,250 us;0,012 us;1,5 KB\n"),
              ElementsAre("A 1 1250 ns/op 1536 B/op"));
  EXPECT_THAT(RecordsOf("Method,Job,Mean [ms],Allocated [MB]\nA,Dry,2.5,2\n"),
              ElementsAre("A 1 2500000 ns/op 2097152 B/op"));
  ExpectRefusal("Method,Job,Mean\nA,Dry,2.5 ?s\n", R"(in:2: "2.5 ?s" in the column "Mean" has no)");
}

TEST(DotnetReportTest, NamesHaveTheTypeAndTheParametersOfTheirMethod) {
  EXPECT_THAT(RecordsOf(" Namespace | Type | Method | Categories | N | Mean | Tag |\n"
                        "---|---|---|---|---|---:|---|\n"
                        " Demo | Text | &#39;Join all&#39; | Fast | ? | 1 ns | x |\n"
                        " Demo | Text | Split | Fast | a\\|b | 2 ns | y |\n"),
              ElementsAre("pkg: Demo", "Text.Join_all 1 1 ns/op", "Text.Split/N=a|b 1 2 ns/op"));
  EXPECT_THAT(RecordsOf("Tag,Mean,N,Job,Method\nx,1 ns,5,Dry,A\n"), ElementsAre("A/N=5 1 1 ns/op"));
  EXPECT_THAT(RecordsOf("Method,Job,Runtime,Runtime,Mean\nA,Dry,Core,fast,1 ns\n"),
              ElementsAre("A/Runtime=fast 1 1 ns/op"));
}

TEST(DotnetReportTest, RowsThatLookAlikeStayApart) {
  EXPECT_THAT(RecordsOf("|Method|Categories|Mean|\n|-|-|-|\n|A|Read|1 ns|\n|A|Write|2 ns|\n"),
              ElementsAre("A/category=Read 1 1 ns/op", "A/category=Write 1 2 ns/op"));
  constexpr std::string_view kTrimmed =
      "|Method|S|Mean|\n|-|-|-|\n|A|a(...)z|1 ns|\n|A|a(...)z|2 ns|\n";
  EXPECT_THAT(RecordsOf(kTrimmed),
              ElementsAre("A/S=a(...)z 1 1 ns/op", "A/S=a(...)z#01 1 2 ns/op"));
  ExpectWarning(kTrimmed, "in:4: BenchmarkA/S=a(...)z#01 has the name of another benchmark");
}

TEST(DotnetReportTest, JobsHaveTheNamesThatTheJsonGivesThem) {
  EXPECT_THAT(RecordsOf("Method,Job,Runtime,Mean\nA,Old,Core 8,1 ns\nA,New,Core 9,2 ns\n"),
              ElementsAre("A/job=Old 1 1 ns/op", "A/job=New 1 2 ns/op"));
  EXPECT_THAT(
      RecordsOf("Method,Job,Runtime,Mean\nA,Job-QWERTY,Core 8,1 ns\nA,Job-ASDFGH,Core 9,2 ns\n"),
      ElementsAre("A/job=Runtime=Core_8 1 1 ns/op", "A/job=Runtime=Core_9 1 2 ns/op"));
}

TEST(DotnetReportTest, TablesWithDifferentMethodsAreDifferentClasses) {
  constexpr std::string_view kOne = "|Method|Mean|\n|-|-|\n|A|1 ns|\n\n";
  EXPECT_THAT(RecordsOf(Concat(kOne, "|Method|Mean|\n|-|-|\n|A|2 ns|\n|B|3 ns|\n\n", kOne)),
              ElementsAre("A 1 1 ns/op", "A#01 1 2 ns/op", "B 1 3 ns/op", "A 1 1 ns/op"));
}

TEST(DotnetReportTest, ALogTellsTheClassOfEachTable) {
  EXPECT_THAT(RecordsOf("  results\\Demo.Read-report.csv\n\n|Method|Mean|\n|-|-|\n|A|1 ns|\n\n"
                        "  results/Demo.Write-report.csv\n\n|Method|Mean|\n|-|-|\n|A|2 ns|\n"),
              ElementsAre("pkg: Demo", "Read.A 1 1 ns/op", "Write.A 1 2 ns/op"));
}

TEST(DotnetReportTest, AnotherTableWithMethodAndMeanIsNotTaken) {
  EXPECT_THAT(Read("Method,Job,Mean\nA,train,2.5\n", {.from = "dotnet"}).error,
              HasSubstr("no results in the format dotnet"));
}

using DotnetFilesTest = CliTest;

TEST_F(DotnetFilesTest, TheNameOfAReportGivesItsClass) {
  Write("r/Demo.Read-report.csv", "Method,Job,N,Mean\nA,Dry,5,1 ns\n");
  Write("r/Demo.Write-report-github.md", "|Method|N|Mean|\n|-|-|-|\n|A|5|2 ns|\n");
  Write("r/old-report.csv", "Method,Job,N,Mean\nA,Dry,5,3 ns\n");
  EXPECT_THAT(Run({"convert", "r/Demo.Read-report.csv", "r/Demo.Write-report-github.md"}).out,
              testing::AllOf(HasSubstr("pkg: Demo\n"), HasSubstr("BenchmarkRead.A/N=5 1 1 ns/op"),
                             HasSubstr("BenchmarkWrite.A/N=5 1 2 ns/op")));
  EXPECT_EQ(Run({"convert", "r/old-report.csv"}).out, "BenchmarkA/N=5 1 3 ns/op\n");
}

std::string Measurements(std::string_view rows) {
  return Concat(
      "Target_Type,Target_Method,Params,Measurement_LaunchIndex,Measurement_IterationMode,"
      "Measurement_IterationStage,Measurement_IterationIndex,Measurement_Nanoseconds,"
      "Measurement_Operations,Allocated_Bytes\n",
      rows);
}

TEST(DotnetMeasurementsTest, ALaunchIsASample) {
  ExpectSameValues(Converted(SampleFile("dotnet-measurements.csv")),
                   "BenchmarkText.Join/N=100 1 764.3221029 ns/op\n"
                   "BenchmarkText.Join/N=100 1 788.7373047 ns/op\n"
                   "BenchmarkText.Join/N=1000 1 9123.564046 ns/op\n"
                   "BenchmarkText.Join/N=1000 1 9413.884196 ns/op\n",
                   1e-9);
}

TEST(DotnetMeasurementsTest, ARowOfTotalsIsNoSecondJob) {
  const std::string table =
      "Target_Method,Job_Display,Measurement_IterationMode,Measurement_IterationIndex,"
      "Measurement_Nanoseconds,Measurement_Operations\n"
      "A,Job-X(WarmupCount=2),Result,1,40,4\nA,Job-X(WarmupCount=2),Result,2,60,4\n";
  EXPECT_EQ(Read(table + "Total,,,,100,8\n").text, Read(table).text);
  EXPECT_THAT(Read(table).text, testing::StartsWith("BenchmarkA "));
}

TEST(DotnetMeasurementsTest, ALaunchWithoutResultsIsAFailure) {
  EXPECT_THAT(RecordsOf(Measurements("T,A,,1,Workload,Result,1,40,4,24\n"
                                     "T,A,,2,Workload,Warmup,1,90,4,24\n")),
              ElementsAre("--- FAIL: BenchmarkT.A", "T.A 1 10 ns/op 24 B/op"));
}

TEST(DotnetMeasurementsTest, ShortenedParametersStayApart) {
  EXPECT_THAT(RecordsOf(Measurements("T,A,S=a(...)&N=1,1,Workload,Result,1,40,4,?\n"
                                     "T,A,S=a(...)&N=1,1,Workload,Result,1,80,4,?\n")),
              ElementsAre("T.A/S=a(...)/N=1 1 10 ns/op", "T.A/S=a(...)/N=1#01 1 20 ns/op"));
}

}  // namespace
}  // namespace benchsieve::formats
