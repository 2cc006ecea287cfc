#include "absl/strings/str_format.h"
#include "tests/formats/reading.h"
#include "tests/support/cli.h"

namespace benchsieve::formats {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pair;

class AsvHistoryTest : public CliTest {
 protected:
  // Its first digit falls as the commits go on, so that names sort against the history.
  static std::string HashOf(int commit) { return std::string(40, "fedcba9876543210"[commit]); }

  // `rows` are the members of "results".
  std::string WriteRun(int commit, std::string_view rows, const std::string& machine = "box",
                       std::string_view env = "py3.12") const {
    Write("results/benchmarks.json", R"({"version": 2})");
    Write(Concat("results/", machine, "/machine.json"), R"({"version": 1})");
    std::string path =
        Concat("results/", machine, '/', HashOf(commit).substr(0, 8), '-', env, ".json");
    Write(path, absl::StrFormat(R"({"commit_hash": "%s", "date": %d, "env_name": "%s",
        "params": {"cpu": "Same CPU", "machine": "%s"},
        "result_columns": ["result", "params", "version", "samples"], "results": {%s}})",
                                HashOf(commit), commit, env, machine, rows));
    return path;
  }

  static std::string RowOf(std::string_view name, int seconds, std::string_view version = "1") {
    return absl::StrFormat(R"("%s": [[%d], [], "%s"])", name, seconds, version);
  }
};

TEST_F(AsvHistoryTest, FoldersAndPatternsComeInTheOrderOfTheirCommits) {
  for (int commit = 0; commit < 12; ++commit) WriteRun(commit, RowOf("time_a", commit < 7 ? 2 : 3));
  for (const char* input : {"results", "results/box/", "'results/box/*'", "results/*/*.json",
                            "results/benchmarks.json results/box/*"}) {
    const CliResult trend = Shell(Concat("benchsieve trend --fail-within 5 ", input));
    EXPECT_EQ(trend.status, 1) << input << trend.err;
    EXPECT_THAT(trend.out, HasSubstr("at " + HashOf(7).substr(0, 7))) << input;
    EXPECT_EQ(trend.err, "") << input;
  }
  EXPECT_THAT(Output({"convert", "results"}),
              testing::StartsWith(
                  Concat("cpu: Same CPU\ncommit: ", HashOf(0), "\nmachine: box\nenv: py3.12\n")));
}

TEST_F(AsvHistoryTest, MachinesAndEnvironmentsStayApart) {
  for (int commit = 0; commit < 12; ++commit) {
    WriteRun(commit, RowOf("time_a", 2));
    if (commit > 5) WriteRun(commit, RowOf("time_a", 20), "laptop");
    if (commit > 5) WriteRun(commit, RowOf("time_a", 30), "box", "pypy");
  }
  const CliResult trend = Run({"trend", "--all", "--fail-within", "12", "results"});
  EXPECT_EQ(trend.status, 0) << trend.out;
  EXPECT_THAT(trend.out, HasSubstr("machine: laptop"));
  EXPECT_THAT(trend.out, HasSubstr("env: pypy"));
}

TEST_F(AsvHistoryTest, TheLatestCodeOfABenchmarkHasThePlainName) {
  WriteRun(0, RowOf("time_a", 1, std::string(64, 'e')));
  WriteRun(1, RowOf("time_a", 2, std::string(64, 'e')));
  WriteRun(2, RowOf("time_a", 9, "new"));
  const CliResult convert = Run({"convert", "results"});
  EXPECT_THAT(ValuesIn(convert.out),
              ElementsAre(Pair("BenchmarkTime_a ns/op", ElementsAre(9e9)),
                          Pair("BenchmarkTime_a/version=eeeeeeee ns/op", ElementsAre(1e9, 2e9))));
  EXPECT_THAT(convert.err, HasSubstr("was edited"));
  EXPECT_THAT(convert.err, HasSubstr("later files repeat these warnings 1 time\n"));
}

TEST_F(AsvHistoryTest, TheGateComparesOnlyBenchmarksWithTheSameCode) {
  const auto row = [](std::string_view name, int level, std::string_view version) {
    return absl::StrFormat(
        R"("%1$s": [[%2$d], [], "%3$s", [[%2$d.1, %2$d.2, %2$d.3, %2$d.4, %2$d.5]]])", name, level,
        version);
  };
  const std::string base =
      WriteRun(0, row("time_fill", 100, "1") + ',' + row("time_sum", 100, "1"));
  const auto gate = [&](int sum) {
    return Run(
        {"gate", base, WriteRun(1, row("time_fill", 300, "2") + ',' + row("time_sum", sum, "1"))});
  };
  const CliResult edited = gate(100);
  EXPECT_EQ(edited.status, 0) << edited.out;
  EXPECT_THAT(edited.out, testing::StartsWith("PASS"));
  EXPECT_THAT(edited.err, HasSubstr("\"time_fill\" was edited, so its version=2 is"));
  EXPECT_EQ(gate(300).status, 1);
}

TEST_F(AsvHistoryTest, AFolderStandsForItsLatestCommitOnEitherSideOfAGate) {
  const std::string first = WriteRun(0, RowOf("time_a", 2));
  WriteRun(1, RowOf("time_a", 3));
  const std::string latest = "only the latest, " + HashOf(1);
  EXPECT_THAT(Run({"gate", first, "results"}).err, HasSubstr(latest));
  EXPECT_THAT(Run({"gate", "results", first}).err, HasSubstr(latest));
}

TEST_F(AsvHistoryTest, TwoFilesStillMakeOneTable) {
  const std::string base = WriteRun(0, RowOf("time_a", 2));
  const std::string next = WriteRun(1, RowOf("time_a", 3), "laptop");
  EXPECT_THAT(Run({base, next}).out, HasSubstr("vs base"));
}

TEST_F(AsvHistoryTest, AFailureCountsOnlyAtTheLastCommit) {
  for (int commit = 0; commit < 12; ++commit) {
    WriteRun(commit, commit == 3 ? R"("time_a": [null])" : commit == 4 ? "" : RowOf("time_a", 2));
  }
  EXPECT_EQ(Run({"trend", "--fail-within", "1", "results"}).status, 0);
  WriteRun(12, R"("time_a": [null])");
  EXPECT_EQ(Run({"trend", "--fail-within", "1", "results"}).status, 1);
}

TEST_F(AsvHistoryTest, ADamagedFileIsNamed) {
  WriteRun(0, RowOf("time_a", 2));
  const std::string path = WriteRun(1, "\n,");
  EXPECT_THAT(Refusal({"trend", "results"}), HasSubstr(path + ":4: "));
  Write(path, "{}");
  EXPECT_THAT(Refusal({"trend", "results"}), HasSubstr(path + ": this is no result file of asv"));
}

TEST(AsvTest, TheLayoutBeforeVersion05IsRead) {
  const Recording read = Read(R"({"commit_hash": "abc", "requirements": {}, "version": 1,
      "results": {"time_bare": 0.5, "time_broken": null, "time_one": {"result": [2], "stats": [{}]},
                  "time_sized": {"result": [1, 3], "params": [["8", "64"]], "samples": [null, [3, 4]]}}})");
  EXPECT_THAT(ValuesIn(read.text),
              ElementsAre(Pair("BenchmarkTime_bare ns/op", ElementsAre(0.5e9)),
                          Pair("BenchmarkTime_one ns/op", ElementsAre(2e9)),
                          Pair("BenchmarkTime_sized/arg=64 ns/op", ElementsAre(3e9, 4e9)),
                          Pair("BenchmarkTime_sized/arg=8 ns/op", ElementsAre(1e9))));
  EXPECT_THAT(read.warnings, ElementsAre(HasSubstr("BenchmarkTime_broken failed")));
}

}  // namespace
}  // namespace benchsieve::formats
