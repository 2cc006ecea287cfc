#include "absl/strings/str_format.h"
#include "tests/formats/keys.h"
#include "tests/formats/reading.h"
#include "tests/support/scratch.h"

namespace benchsieve::formats {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pair;

std::string GhaEntry(std::string_view commit, int date, std::string_view tool,
                     std::string_view benches) {
  return absl::StrFormat(R"({"commit": {"id": "%s"}, "date": %d, "tool": "%s", "benches": [%s]})",
                         commit, date, tool, benches);
}

std::string GhaScript(std::string_view suites) {
  return Concat("window.BENCHMARK_DATA = {\n\"lastUpdate\": 1, \"entries\": {\n", suites, "}}");
}

TEST(GhaHistoryTest, AnEntryIsACommitAndDatesInterleaveTheSuites) {
  const std::string records = Converted(FileText("testdata/formats/gha-history.js"));
  EXPECT_EQ(ValuesOfKey(records, "commit"),
            Join({std::string(40, 'c'), std::string(40, 'a'), std::string(40, 'b')}, " "));
  EXPECT_EQ(ValuesOfKey(records, "pkg"), "Parser Server Parser");
  EXPECT_THAT(ValuesIn(records), ElementsAre(Pair("BenchmarkParse ns/op", ElementsAre(950, 1250)),
                                             Pair("BenchmarkServe ops/s", ElementsAre(4100))));
}

TEST(GhaHistoryTest, TheSameIsReadAsPlainJsonAndAsMeans) {
  const std::string script = FileText("testdata/formats/gha-history.js");
  EXPECT_EQ(Converted(script.substr(script.find('{'))), Converted(script));
  EXPECT_EQ(Converted(script + ";\n"), Converted(script));
  EXPECT_EQ(Converted(script, {.samples = Samples::kFile}), Converted(script));
}

TEST(GhaHistoryTest, ACustomToolSaysWhatIsBetter) {
  constexpr std::string_view kRate = R"({"name": "a", "value": 2, "unit": "MB/s"})";
  const auto suite = [&](std::string_view name, std::string_view tool) {
    return Concat('"', name, "\": [", GhaEntry("c", 1, tool, kRate), ']');
  };
  EXPECT_THAT(Converted(GhaScript(suite("s", "customSmallerIsBetter"))),
              HasSubstr("Unit B/s better=lower\n"));
  EXPECT_THAT(Converted(GhaScript(suite("s", "jmh"))), HasSubstr("Unit B/s better=higher\n"));
  const std::string both = Converted(GhaScript(Concat(suite("garbage", "customSmallerIsBetter"),
                                                      ',', suite("copy", "customBiggerIsBetter"))));
  EXPECT_THAT(both, HasSubstr("Unit smaller-B/s better=lower\n"));
  EXPECT_THAT(both, HasSubstr("Unit B/s better=higher\n"));
}

TEST(GhaHistoryTest, TheCustomJsonHasADirectionOnlyWithFrom) {
  constexpr std::string_view kJson = R"([{"name": "a", "unit": "B/s", "value": 3}])";
  EXPECT_EQ(Converted(kJson, {.from = "gha"}), "Unit B/s better=lower\nBenchmarkA 1 3 B/s\n");
  EXPECT_EQ(Converted(kJson), "Unit B/s better=higher\nBenchmarkA 1 3 B/s\n");
}

TEST(GhaHistoryTest, GoResultsComeBackAsGoPrintedThem) {
  const std::string records = Converted(FileText("testdata/formats/gha-history-go.js"));
  EXPECT_THAT(records, HasSubstr("pkg: example.org/sort\n"));
  EXPECT_THAT(records, HasSubstr("\nBenchmarkSort/100-4 3000 41.5 ns/op 64 B/op\n"));
  EXPECT_THAT(ValuesIn(records),
              ElementsAre(Pair("BenchmarkPlain ns/op", ElementsAre(7)),
                          Pair("BenchmarkSort/100-4 B/op", ElementsAre(48, 64)),
                          Pair("BenchmarkSort/100-4 ns/op", ElementsAre(40, 41.5))));
}

TEST(GhaHistoryTest, DamageIsNamedWithItsLine) {
  const auto with = [](std::string_view bench) {
    return Read(GhaScript(Concat("\"s\": [", GhaEntry("c", 1, "cargo", bench), ']')));
  };
  EXPECT_THAT(with(R"({"name": "a", "value": "fast", "unit": "ns"})").error,
              HasSubstr("in:3: \"value\" should hold a number"));
  EXPECT_THAT(with(R"({"name": "a", "value": null, "unit": "ns"})").warnings,
              ElementsAre(HasSubstr("BenchmarkA has no value")));
  EXPECT_THAT(Read(GhaScript(R"("s": [{"benches": []}])")).error, HasSubstr("in:3: \"commit\""));
  EXPECT_THAT(Read(GhaScript("\"s\": [\n{")).error, HasSubstr("in:4: invalid JSON"));
}

}  // namespace
}  // namespace benchsieve::formats
