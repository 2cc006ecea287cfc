// The results of the Pavilion test harness.

#include "tests/formats/reading.h"

namespace benchsieve::formats {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string PavilionRunWith(std::string_view members, std::string_view result = "\"PASS\"") {
  return Concat(R"({"name": "s.t", "pav_version": "2.4", "id": 3, "duration": 1.5, )", members,
                R"(, "result": )", result, "}\n");
}

TEST(PavilionTest, EachLineOfTheCentralLogIsASampleOfItsPermutation) {
  const std::string records = Converted(FileText("testdata/formats/pavilion-results.log"));
  EXPECT_EQ(ValuesIn(records), (ValuesByName{
                                   {"BenchmarkSite.solve/size=64 gflops", {193.5, 192.5}},
                                   {"BenchmarkSite.solve/size=64 seconds", {0.469, 0.464}},
                                   {"BenchmarkSite.solve/size=128 gflops", {386.5, 385.5}},
                                   {"BenchmarkSite.solve/size=128 seconds", {0.533, 0.531}},
                               }));
}

TEST(PavilionTest, AFileHasTheSameNameWhetherOrNotTheResultsAreFlattened) {
  const std::string first_two =
      "Unit MB/s better=higher\nBenchmarkSite.memory/file=cn01 1 181249.1 MB/s\n"
      "BenchmarkSite.memory/file=cn02 1 181867.2 MB/s\n";
  EXPECT_EQ(Converted(FileText("testdata/formats/pavilion-flattened.log")), first_two);
  EXPECT_THAT(Converted(FileText("testdata/formats/pavilion-per-file.json")),
              testing::StartsWith(first_two));
  EXPECT_EQ(Converted(PavilionRunWith(R"("per_file": {}, "file": "of the test", "x": 1)")),
            "BenchmarkS.t 1 1 x\n");
}

TEST(PavilionTest, APermutationTakesThePlaceOfTheSubtitle) {
  EXPECT_EQ(Converted(R"({"name": "s.t._cc_-0.5", "pav_version": "2.4", "result": "PASS", "x": 1,
      "permute_on": {"cc": {"name": "gcc", "v": "12.2"}, "var.dt": "0.5"}})"),
            "BenchmarkS.t/cc.name=gcc/cc.v=12.2/dt=0.5 1 1 x\n");
  EXPECT_EQ(Converted(R"({"name": "s.t.big", "pav_version": "2.4", "result": "PASS", "x": 1,
      "permute_on": {}})"),
            "BenchmarkS.t.big 1 1 x\n");
}

TEST(PavilionTest, KeysBecomeValuesAsInASpecWithoutLines) {
  EXPECT_EQ(Converted(PavilionRunWith(R"("ms_per_step": [1, null, 3], "n": 7, "ok": true,
      "note": "a", "io": {"reads": 4}, "rows": {"a": {"calls": 5}, "b/c": {"calls": 6}})")),
            "BenchmarkS.t 1 1 ms/step 7 n\nBenchmarkS.t 1 3 ms/step\nBenchmarkS.t/io 1 4 reads\n"
            "BenchmarkS.t/rows=a 1 5 calls\nBenchmarkS.t/rows=b_c 1 6 calls\n");
  EXPECT_THAT(Read(PavilionRunWith(R"("a": null, "b": [1, "x"], "c": 2)")).warnings,
              ElementsAre("in:1: BenchmarkS.t has no value for a",
                          "in:1: BenchmarkS.t has more than numbers in b; that key is left out"));
}

TEST(PavilionTest, ARunThatDidNotPassIsAFailureAndGivesNoValues) {
  for (const char* result : {"\"FAIL\"", "\"ERROR\""}) {
    const Recording read = Read(PavilionRunWith(R"("x": 1, "pav_result_errors": ["why"])", result));
    EXPECT_THAT(read.text, HasSubstr("--- FAIL: BenchmarkS.t"));
    EXPECT_THAT(ValuesIn(read.text), testing::IsEmpty());
    EXPECT_THAT(read.warnings, ElementsAre(HasSubstr(": why")));
  }
}

TEST(PavilionTest, TheListOfPavResultsMayHoldRunsWithoutResults) {
  const Recording read = Read(Concat("[", PavilionRunWith(R"("x": 1)"),
                                     R"(, {"name": "s.u", "id": "4", "result": null},
                                     {"name": null, "id": "5", "result": "Test not found"}])"));
  EXPECT_EQ(read.text, "BenchmarkS.t 1 1 x\n");
  EXPECT_THAT(read.warnings,
              ElementsAre(HasSubstr("BenchmarkS.u was skipped"), HasSubstr("Test not found")));
}

TEST(PavilionTest, DamageAndOverlongNamesAreErrorsWithTheirLine) {
  const std::string sound = PavilionRunWith(R"("x": 1)");
  EXPECT_THAT(Read(sound + sound.substr(0, 30)).error, HasSubstr("in:2: invalid JSON"));
  EXPECT_THAT(Read(sound + PavilionRunWith(R"("per_file": {"a": 1})")).error,
              HasSubstr(R"(in:2: "a" in "per_file" should hold an object)"));
  EXPECT_THAT(Read(PavilionRunWith(Concat('"', std::string(1025, 'k'), "\": 1"))).error,
              HasSubstr("longer than the limit of 1024 bytes"));
}

}  // namespace
}  // namespace benchsieve::formats
