// The command, `--spec`, and the ready specs on real output.
#include "extract/parsers/parser.h"
#include "extract/spec.h"
#include "os/process.h"
#include "tests/support/cli.h"
#include "text/diagnostic.h"
#include "text/strings.h"

namespace benchsieve::extract {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

class ExtractTest : public CliTest {
 protected:
  ExtractTest() {
    Write("s.yaml", R"(
result_parse:
  regex:
    result: {regex: crashed, action: store_false}
    cc: {regex: 'cc=(\S+)'}
    ms: {regex: 'took (\S+) ms'}
benchmarks:
  config: {cc: '{cc}'}
  units: {ms: better=lower}
  lines: [{name: Solve, values: {ms: ms}}])");
    Write("1.log", "cc=gcc\ntook 1 ms\n");
    Write("2.log", "took 2 ms\n");
  }
};

TEST_F(ExtractTest, WarnsOfASlipUnderUnitsAndGoesOn) {
  const auto warnings = [&](std::string_view units, std::string_view lines) {
    Write(
        "u.yaml",
        Concat(
            "result_parse: {regex: {frames_per_s: {regex: 'took (\\d+)'}}}\nbenchmarks:\n  units: ",
            units, '\n', lines));
    const CliResult outcome = Run({"extract", "u.yaml", "2.log"});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.out, HasSubstr(" 1 2 frames/s"));
    return outcome.err;
  };
  constexpr std::string_view kLines =
      "  lines: [{name: A, values: {frames/s: frames_per_s}, optional_values: {ns/op: '1'}}]\n";
  EXPECT_EQ(warnings("{frames/s: better=higher assume=nothing, sec/op: assume=exact}", kLines), "");
  EXPECT_EQ(
      warnings("{framse/s: better=higher assume=exact}", kLines),
      "u.yaml:3: benchmarks.units: no line has the unit \"framse/s\"; did you mean frames/s?\n");
  EXPECT_EQ(warnings("{score: better=higher}", kLines),
            "u.yaml:3: benchmarks.units: no line has the unit \"score\"; the lines have frames/s, "
            "ns/op\n");
  EXPECT_EQ(
      warnings("{frames/s: beter=higher}", kLines),
      "u.yaml:3: benchmarks.units.frames/s: unknown property \"beter\"; did you mean better?\n");
  EXPECT_EQ(
      warnings("{frames/s: assume=exakt}", kLines),
      "u.yaml:3: benchmarks.units.frames/s: unknown assumption \"exakt\"; did you mean exact?\n");
  // Without `lines`, only the log tells which units there are.
  EXPECT_EQ(warnings("{frames/s: better=higher}", ""), "");
  EXPECT_EQ(
      warnings("{frames_per_s: better=higher assume=exact}", ""),
      "2.log: benchmarks.units: no line has the unit \"frames_per_s\"; the lines have frames/s\n");
}

TEST_F(ExtractTest, EachLogIsARunAndNothingCarriesOver) {
  Write("3.log", "nothing\n");
  Write("4.log", "took 4 ms\ncrashed\n");
  const CliResult outcome = Run({"extract", "s.yaml", "1.log", "[2-4].log", "-"}, "took 5 ms");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(outcome.out,
            "Unit ms better=lower\ncc: gcc\nBenchmarkSolve 1 1 ms\ncc:\nBenchmarkSolve 1 2 ms\n"
            "--- FAIL: BenchmarkS\nBenchmarkSolve 1 5 ms\n");
  EXPECT_THAT(outcome.err,
              StartsWith("3.log: benchmark \"Solve\": no value for ms (the key ms: no "
                         "line matches regex \"took (\\S+) ms\")\n4.log: result is FAIL"));
}

TEST_F(ExtractTest, JsonIsOneLineForEachLog) {
  EXPECT_EQ(Output({"extract", "s.yaml", "1.log", "2.log", "--format=json"}),
            R"({"result":"PASS","cc":"gcc","ms":1,"pav_result_errors":[]})"
            "\n"
            R"({"result":"PASS","cc":null,"ms":2,"pav_result_errors":[]})"
            "\n");
}

TEST_F(ExtractTest, WithoutALogItReadsStandardInputOrPavilionsRunLog) {
  EXPECT_THAT(Run({"extract", "s.yaml"}, "took 7 ms").out, HasSubstr(" 7 ms"));
  Write("build/x", "");
  EXPECT_THAT(Refusal({"extract", "s.yaml", "--dir", "build"}), HasSubstr("build/../run.log"));
  Write("run.log", "took 8 ms");
  EXPECT_THAT(Output({"extract", "s.yaml", "--dir", "build"}), HasSubstr(" 8 ms"));
  Write("n.yaml", "result_evaluate: {n: v}");
  EXPECT_EQ(Output({"extract", "n.yaml", "--var", "v=3"}), "BenchmarkN 1 3 n\n");
}

TEST_F(ExtractTest, PackedLogsAreReadAndCheckedToTheirEnd) {
  Write("first.yaml", "result_parse: {regex: {n: {regex: '\\d+'}}}");
  EXPECT_EQ(Shell("seq 7 50000 | gzip > a.gz; benchsieve extract first.yaml a.gz").out,
            "BenchmarkFirst 1 7 n\n");
  const std::string packed = folder().Read("a.gz");
  Write("cut.gz", packed.substr(0, packed.size() - 4));
  EXPECT_THAT(Refusal({"extract", "first.yaml", "cut.gz"}), HasSubstr("cut.gz"));
}

TEST_F(ExtractTest, ABadCallPrintsNoResults) {
  EXPECT_THAT(Refusal({"extract", "s.yaml", "1.log", "absent.log"}), HasSubstr("absent.log"));
  EXPECT_THAT(Refusal({"extract"}), HasSubstr("give a SPEC or -e REGEX"));
  EXPECT_THAT(Refusal({"extract", "1.log", "s.yaml"}), HasSubstr("Is 1.log a spec?"));
  EXPECT_THAT(Refusal({"extract", "steam"}), HasSubstr("did you mean stream?"));
  EXPECT_THAT(Refusal({"extract", "s.yaml", "--name=A"}), HasSubstr("--name goes with -e"));
  EXPECT_THAT(Refusal({"extract", "-e", "a", "--test=t"}), HasSubstr("--test goes with a spec"));
  EXPECT_THAT(Refusal({"extract", "-e", "(?P<name>a)"}), HasSubstr("needs a named group"));
  EXPECT_THAT(Refusal({"extract", "-e", "("}), HasSubstr("-e: bad pattern"));
  EXPECT_THAT(Refusal({"extract", "-e", "(?P<n>a)", "--name={m}"}), HasSubstr("has no group m"));
  EXPECT_THAT(Refusal({"compare", "--var", "a=1", "1.log"}), HasSubstr("--var needs --spec"));
}

TEST_F(ExtractTest, PatternsNeedNoSpec) {
  Write("r.log", "get: 5 of 9\nset: 6 of 8\n");
  EXPECT_EQ(Output({"extract", "-e", R"((?P<name>\w+): (?P<req_per_s>\d))", "-e", R"(of (?P<n>9))",
                    "r.log"}),
            "BenchmarkGet 1 5 req/s\nBenchmarkSet 1 6 req/s\nBenchmarkLog 1 9 n\n");
  EXPECT_EQ(Output({"extract", "-e", R"((?P<x>5) of (?P<n>\d))", "--name", "A/n={n}", "r.log"}),
            "BenchmarkA/n=9 1 5 x\n");
  const CliResult outcome = Run({"extract", "-e", "absent (?P<n>.)", "r.log"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("no line matches regex \"absent (?P<n>.)\""));
}

TEST_F(ExtractTest, OtherCommandsReadLogsWithASpec) {
  for (int i = 0; i < 6; ++i) {
    Write(absl::StrFormat("a/%d.log", i), absl::StrFormat("took %d ms", 100 + i));
    Write(absl::StrFormat("b/%d.log", i), absl::StrFormat("took %d ms", 200 + 2 * i));
  }
  EXPECT_THAT(Output({"compare", "--spec", "s.yaml", "old=a/*.log", "new=b/*.log"}),
              HasSubstr("+100.00% (p=0.002 n=6)"));
  Write("b/6.log", "nothing");
  EXPECT_THAT(Refusal({"compare", "--spec", "s.yaml", "old=a/*.log", "new=b/*.log"}),
              HasSubstr("b/6.log: the spec s finds no results in this log"));
}

TEST_F(ExtractTest, ExplainLeavesTheResultsAlone) {
  const CliResult outcome = Run({"extract", "s.yaml", "1.log", "--explain"});
  EXPECT_EQ(outcome.out, Output({"extract", "s.yaml", "1.log"}));
  EXPECT_THAT(outcome.err, HasSubstr("  ms = 1\n      1.log:2\n"));
}

TEST_F(ExtractTest, TheExampleOfEachParserIsAValidKey) {
  const std::string list = Output({"extract", "--list"});
  for (const ParserKind& kind : ParserKinds()) {
    EXPECT_THAT(list, HasSubstr(kind.summary));
    const std::string page = Output({"extract", "--doc", std::string(kind.name)});
    EXPECT_THAT(page, HasSubstr("store_median"));
    const size_t start = page.find("  result_parse:");
    Write("example.yaml", page.substr(start, page.find("\n\n", start) - start));
    Output({"extract", "example.yaml", "1.log", "--allow-commands", "--format=json"});
  }
  EXPECT_THAT(Refusal({"extract", "--doc", "tabel"}), HasSubstr("did you mean table?"));
}

TEST_F(ExtractTest, AReadySpecCanBePrintedAndIsNotHiddenByAFileOfItsName) {
  Write("wrk",
        "\x7F"
        "ELF");
  Write("wrk.yaml", Output({"extract", "--print-spec", "wrk"}));
  EXPECT_EQ(Output({"extract", "wrk.yaml", "testdata/extract/wrk.log"}),
            Output({"extract", "wrk", "testdata/extract/wrk.log"}));
  EXPECT_THAT(Refusal({"extract", "--print-spec", "work"}), HasSubstr("did you mean wrk?"));
}

// expected.txt has `== SPEC LOG`, then the lines that the log must give.
TEST_F(ExtractTest, ReadySpecsReadTheirToolsAndGiveEachUnitADirection) {
  std::vector<std::string_view> untested = NamesOf(ReadySpecs());
  const std::string expected = FileText("testdata/extract/expected.txt");
  for (size_t at = expected.find("== "); at != expected.npos;) {
    const size_t body = expected.find('\n', at) + 1;
    const std::string heading = expected.substr(at, body - 1 - at);
    const std::vector<std::string_view> words = Split(heading, ' ');
    at = expected.find("== ", body);
    std::erase(untested, words[1]);

    const CliResult outcome =
        Run({"extract", std::string(words[1]), Concat("testdata/extract/", words[2])});
    std::string lines;
    for (const std::string_view line : Split(TrimRight(outcome.out), '\n')) {
      if (!line.starts_with("Unit ")) Append(lines, line, '\n');
      const std::vector<std::string_view> fields = Split(line, ' ');
      for (size_t i = 3; line.starts_with("Benchmark") && i < fields.size(); i += 2) {
        EXPECT_THAT(outcome.out, HasSubstr(Concat("Unit ", fields[i], " better="))) << heading;
      }
    }
    EXPECT_EQ(lines, expected.substr(body, at - body)) << heading;
    EXPECT_EQ(outcome.status, lines.starts_with("--- FAIL") ? 1 : 0) << heading;
  }
  EXPECT_THAT(untested, testing::IsEmpty());
}

TEST(ProcessTest, ReportsWhatKeepsAChildFromRunningOrEnding) {
  EXPECT_THAT(MessageOf(RunProcess({"/no/such/program"}, {}).status()), HasSubstr("cannot start"));
  EXPECT_THAT(MessageOf(RunProcess({"yes"}, {.most_output_bytes = 10}).status()),
              HasSubstr("more than the limit of 10 bytes"));
}

TEST_F(ExtractTest, HplLeavesOutALineThatWasCut) {
  Write("log", "WR11C2R4 1000 80 2 2 1.22 5.479e-01\nWR11C2R4 2000 80 2 2 9.70 5.501");
  EXPECT_THAT(Run({"extract", "hpl", "log"}).out, testing::EndsWith(" 1 0.5479 GFLOP/s\n"));
}

}  // namespace
}  // namespace benchsieve::extract
