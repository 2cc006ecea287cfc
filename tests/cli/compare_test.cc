#include <filesystem>

#include "tests/support/cli.h"
#include "text/strings.h"

namespace benchsieve {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

// Result lines for `count` values from `first` up.
std::string Lines(const std::string& name, int first, int count, const std::string& unit = "u/op") {
  std::string lines;
  for (int value = first; value < first + count; ++value) {
    Append(lines, "Benchmark", name, " 1 ", std::to_string(value), ' ', unit, '\n');
  }
  return lines;
}

class CompareTest : public CliTest {
 protected:
  CompareTest() {
    Write("a", Lines("N10", 100, 6) + Lines("N9", 100, 6) + Lines("Fast", 100, 6));
    Write("b", Lines("N10", 101, 6) + Lines("N9", 200, 6) + Lines("Fast", 50, 6));
  }

  // The first word of each row.
  std::string Labels(const std::string& flags) const {
    return Shell("benchsieve --format csv " + flags + " | cut -d, -f1 | xargs").out;
  }
};

TEST_F(CompareTest, PrintsWhatBenchstatAndBenchfilterPrinted) {
  int cases = 0;
  for (const auto& file : std::filesystem::directory_iterator("testdata/compare")) {
    if (file.path().extension() != ".want") continue;
    ++cases;
    const std::string want = FileText(file.path());
    const std::string command = want.substr(0, want.find('\n') + 1);
    const CliResult outcome = Shell("cd testdata/compare; " + command);
    EXPECT_EQ(command + outcome.out + outcome.err, want);
    EXPECT_EQ(outcome.status, 0) << command;
  }
  EXPECT_GE(cases, 17);
}

TEST_F(CompareTest, IsRightWhereBenchstatIsWrong) {
  Write("twos", "BenchmarkA 1 2 u\nBenchmarkA 1 2 u\n");
  Write("one", "BenchmarkA 1 1 u\n");
  EXPECT_THAT(Output({"twos", "one"}), HasSubstr("~ (p=0.667 n=2+1)"));
  EXPECT_THAT(Output({"one", "twos"}), HasSubstr("~ (p=0.667 n=1+2)"));
  Write("high", Lines("A", 1000, 60));
  Write("low", Lines("A", 1, 60));
  EXPECT_THAT(Output({"high", "low"}), HasSubstr("(p=0.000 n=60)"));
  Write("zero", "BenchmarkA 1 0 ns/op\nBenchmarkA 1 2 ns/op\n");
  EXPECT_THAT(Output({"zero"}), AllOf(HasSubstr("1.000n"), Not(HasSubstr("ns/op"))));
  Write("negative", Lines("A", -12, 7));
  EXPECT_THAT(Output({"negative"}), HasSubstr("-9.000 ± 33%"));
}

TEST_F(CompareTest, LeavesOutValuesThatAreNotFinite) {
  const CliResult outcome = Run({"-"}, "BenchmarkA 1 NaN u 5 v\nBenchmarkA 1 3 u 1e308 MB\n");
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("3.000 ±"), HasSubstr("5.000 ±")));
  EXPECT_EQ(outcome.err,
            "-:1: ignoring non-finite measurement\n-:2: ignoring non-finite measurement\n");
}

TEST_F(CompareTest, RoundsPoolUnlessAFlagNamesThem) {
  Write("rounds", "round: 1\nBenchmarkA 1 1 u\nround: 2\nBenchmarkA 1 3 u\n");
  EXPECT_THAT(Output({"rounds"}),
              AllOf(HasSubstr("2.000 ±"), Not(HasSubstr("round:")), Not(HasSubstr("vary"))));
  EXPECT_THAT(Output({"-table", "round", "rounds"}), HasSubstr("round: 2"));
  Write("words", "round: final\nBenchmarkA 1 1 u\n");
  EXPECT_THAT(Output({"words"}), StartsWith("round: final\n"));
}

TEST_F(CompareTest, ShowsAnIntervalOnEveryRow) {
  EXPECT_EQ(
      Output({"--interval", "--ascii", "a", "b"}),
      R"(        |      a       |                                b                                |
        |     u/op     |    u/op      vs base                 change 95% interval        |
N10        102.5 +- 2%   103.5 +- 2%        ~ (p=0.455 n=6)   +0.98% [-1.90%, +3.92%]
N9         102.5 +- 2%   202.5 +- 1%  +97.56% (p=0.002 n=6)  +97.57% [+93.33%, +101.98%]
Fast      102.50 +- 2%   52.50 +- 5%  -48.78% (p=0.002 n=6)  -48.79% [-50.96%, -46.60%]
geomean    102.5         103.2         +0.72%
)");
  EXPECT_THAT(Output({"--interval", "--format=csv", "a", "b"}),
              HasSubstr("\nN10,102.5,2%,103.5,2%,~,p=0.455 n=6,+0.98%,-1.90%,+3.92%\n"));
  Write("few", Lines("N9", 100, 1) + Lines("Fast", 0, 1));
  EXPECT_THAT(Output({"--interval", "a", "few"}),
              AllOf(HasSubstr("[-100%, +∞]"), HasSubstr("  ?")));
}

TEST_F(CompareTest, CorrectsForTheNumberOfTests) {
  EXPECT_THAT(Output({"--correct", "holm", "a", "b"}),
              HasSubstr("+97.56% (p=0.002 adj=0.006 n=6)"));
  EXPECT_THAT(Output({"--correct", "bh", "a", "b"}), HasSubstr("+97.56% (p=0.002 adj=0.003 n=6)"));
  const CliResult strict = Run({"--correct", "holm", "--alpha", "0.005", "a", "b"});
  EXPECT_THAT(strict.out, HasSubstr("~ (p=0.002 adj=0.006 n=6)"));
  EXPECT_EQ(strict.err,
            "benchsieve: too few samples: with the holm correction for 3 tests, no change can be "
            "significant at alpha level 0.005; take at least 7 samples a side\n");
}

TEST_F(CompareTest, SortsAndHidesRows) {
  Write("higher", "Unit u/op better=higher\n");
  EXPECT_EQ(Labels("--sort delta a b"), "N9 N10 Fast geomean\n");
  EXPECT_EQ(Labels("--sort delta a b higher"), "Fast N10 N9 geomean\n");
  EXPECT_EQ(Labels("--sort name a b"), "Fast N9 N10 geomean\n");
  EXPECT_EQ(Labels("--changed a b"), "N9 Fast geomean of all 3\n");
  EXPECT_EQ(Output({"--changed", "a", "a"}), "");
}

TEST_F(CompareTest, ColoursByDirectionOnlyOnATerminal) {
  const auto colours =
      AllOf(HasSubstr("\x1b[31m+97.56%\x1b[0m"), HasSubstr("\x1b[32m-48.78%\x1b[0m"));
  EXPECT_THAT(Output({"--color", "always", "a", "b"}), colours);
  EXPECT_THAT(Shell("TERM=xterm script -qec 'benchsieve a b' /dev/null").out, colours);
  EXPECT_THAT(Shell("NO_COLOR=1 TERM=xterm script -qec 'benchsieve a b' /dev/null").out,
              AllOf(HasSubstr("+97.56%"), Not(HasSubstr("\x1b"))));
}

TEST_F(CompareTest, WritesMarkdown) {
  EXPECT_EQ(Output({"--format", "markdown", "a", "b"}),
            R"(**1 worse**, **1 better**, 1 with no significant change.

| `u/op`, lower is better | `a` | `b` | vs base | test |
| :-- | --: | --: | --: | :-- |
| `N10` | 102.5 ± 2% | 103.5 ± 2% | ~ | p=0.455 n=6 |
| `N9` | 102.5 ± 2% | 202.5 ± 1% | 🔴 **+97.56%** worse | p=0.002 n=6 |
| `Fast` | 102.50 ± 2% | 52.50 ± 5% | 🟢 **-48.78%** better | p=0.002 n=6 |
| geomean | 102.5 | 103.2 | +0.72% |  |
)");
}

TEST_F(CompareTest, WritesEveryFigureAsJson) {
  const CliResult outcome = Shell("benchsieve --format json --filter .name:N9 a b | tr -d ' \\n'");
  EXPECT_EQ(
      outcome.out,
      R"({"version":1,"command":"compare","alpha":0.05,"confidence":0.95,"correction":"none",)"
      R"("hidden_rows":0,"warnings":[],"tables":[{"keys":{},"unit":"u/op","better":"lower",)"
      R"("exact":false,"columns":[{"label":"a","keys":{".file":"a"},)"
      R"("geomean":{"center":102.50000000000001,"ratio":null,"warnings":[]}},{"label":"b",)"
      R"("keys":{".file":"b"},"geomean":{"center":202.50000000000009,)"
      R"("ratio":1.975609756097561,"warnings":[]}}],"rows":[{"label":"N9",)"
      R"("keys":{".fullname":"N9"},"cells":[{"n":6,"center":102.5,"low":100,"high":105,)"
      R"("spread":0.024390243902439046,"warnings":[],"change":null},{"n":6,"center":202.5,)"
      R"("low":200,"high":205,"spread":0.012345679012345734,"warnings":[],)"
      R"("change":{"verdict":"worse","significant":true,"ratio":1.975609756097561,)"
      R"("p":0.0021645021645021645,"adjusted_p":null,"estimate":{"ratio":1.9756707577121506,)"
      R"("low":1.9333333333333333,"high":2.01980198019802},"warnings":[]}}]}]}]})");
}

TEST_F(CompareTest, UsersTextStaysText) {
  Write("odd", "Benchmark=cmd|`x`<b> 1 1 u\nBenchmarkBell\a 1 1 u\n");
  EXPECT_THAT(Output({"--format", "markdown", "odd"}), HasSubstr("| `` =cmd\\|`x`<b> `` |"));
  EXPECT_THAT(Run({"--format", "csv", "odd"}).out, HasSubstr("\n'=cmd|`x`<b>,1,"));
  EXPECT_THAT(Shell("script -qec 'benchsieve odd' /dev/null").out, HasSubstr("Bell\\x07"));
}

TEST_F(CompareTest, CsvLabelsAreNoFormulas) {
  std::string results;
  for (const char* value : {"-O2", "+A1+A2", "@B7", "-2+A1", "-Inf", "-3", "-2k", "+1.5ms"}) {
    results += Lines(Concat("A/x=", value, "/y"), 1, 6);
  }
  Write("flags", results);
  const std::string rows = Output({"--format", "csv", "--row", "/x", "flags"});
  for (const char* label : {"'-O2", "'+A1+A2", "'@B7", "'-2+A1", "'-Inf", "-3", "-2k", "+1.5ms"}) {
    EXPECT_THAT(rows, HasSubstr(Concat('\n', label, ",3.5,")));
  }
  EXPECT_THAT(Run({"--format", "csv", "+old=a", "@new=b"}).out,
              AllOf(StartsWith(",'+old,,'@new,"), HasSubstr(",+97.56%,")));
}

TEST_F(CompareTest, ControlCharactersAreEscapedInPipedText) {
  Write("odd",
        "key: a\x1b[31mb\n" + Lines("Slow\b\u009b", 1, 6, "u\a") + Lines("Fast", 1, 6, "u\a"));
  for (const char* color : {"never", "always"}) {
    EXPECT_THAT(Output({"--color", color, "x\x7f=odd"}),
                AllOf(HasSubstr("\nSlow\\x08\\xc2\\x9b   3.500"), HasSubstr("u\\x07"),
                      HasSubstr("\nFast               3.500"), HasSubstr("x\\x7f"),
                      Not(HasSubstr("\x1b"))));
  }
}

TEST_F(CompareTest, HintsAtAChangeThatSingleSamplesCannotShow) {
  Write("old", Lines("A", 100, 1) + Lines("B", 100, 1));
  Write("new", Lines("A", 110, 1) + Lines("B", 200, 1));
  EXPECT_THAT(Run({"old", "new"}).err,
              HasSubstr("with one sample a side, every change shows as ~, even that of \"B\" in "
                        "u/op (+100.00%); --interval shows the changes, and 6 or more samples a "
                        "side tell them from noise\n"));
  EXPECT_THAT(Run({"--changed", "old", "new"}).err, HasSubstr("--interval"));
  EXPECT_EQ(Run({"--interval", "old", "new"}).err, "");
  EXPECT_EQ(Run({"old", "old"}).err, "");
}

}  // namespace
}  // namespace benchsieve
