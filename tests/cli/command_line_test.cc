// What all commands share: flags, inputs, exit statuses and output.

#include "tests/support/cli.h"

namespace benchsieve {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

class CommandLineTest : public CliTest {
 protected:
  CommandLineTest() {
    Write("a", "BenchmarkA 1 1 u\n");
    Write("empty", "");
  }
};

TEST_F(CommandLineTest, CompareIsTheDefaultAlsoUnderBenchstatsName) {
  const std::string table = Output({"compare", "a"});
  EXPECT_THAT(table, HasSubstr("1.000 ± ∞"));
  EXPECT_EQ(Output({"a"}), table);
  EXPECT_EQ(Shell("ln -s $(command -v benchsieve) benchstat && ./benchstat a").out, table);
}

TEST_F(CommandLineTest, FlagsTakeEverySpellingAndTheLastWins) {
  const std::string table = Output({"--row", "", "--filter", "-x:[a]", "--ascii", "a"});
  EXPECT_EQ(Output({"-row=", "a", "-filter=-x:[a]", "-ascii=true"}), table);
  EXPECT_EQ(Output({"-row", "x", "--row=", "-ascii=false", "-ascii", "--", "a"}), table);
  EXPECT_THAT(Run({"gate", "--filter", ".name:B", "--filter", "*", "a", "a"}).err,
              HasSubstr("--filter takes one value, so only the last counts: \"*\"\n"));
}

TEST_F(CommandLineTest, ArgumentsAndValuesStayAsTheyAreWritten) {
  for (const char* name : {"[a,b]", "++", "--", "-row"}) Write(name, "BenchmarkA 1 1 u\n");
  EXPECT_THAT(Run({"-format=csv", "[a,b]", "++", "--", "--", "-row"}).out,
              StartsWith(",\"[a,b]\",,'++,,,,'--,,,,'-row,"));
  for (const std::string value : {"--", "-row", "--help", "[a,b]"}) {
    EXPECT_THAT(Refusal({"-alpha", value, "a"}), HasSubstr('"' + value + "\" is not a number"));
  }
  EXPECT_THAT(Refusal({"-ascii=", "a"}), HasSubstr("neither true nor false"));
  EXPECT_THAT(Refusal({"run", "-fitler", "true"}), HasSubstr("unknown flag -fitler"));
  EXPECT_THAT(Refusal({"run", "gzip", "-9", "words"}), HasSubstr("goes in quotes"));
  EXPECT_THAT(Refusal({"run", "--rev", "main", "--why", "2m"}), HasSubstr("mean --why=2m?"));
  EXPECT_THAT(Refusal({"--rev", "main"}), HasSubstr("benchsieve run --rev main"));
}

TEST_F(CommandLineTest, BadCallsSayWhatToDo) {
  EXPECT_THAT(Refusal({}), StartsWith("usage: benchsieve"));
  EXPECT_THAT(Refusal({"compare"}), HasSubstr("usage: benchsieve compare"));
  EXPECT_THAT(Refusal({"comprae", "a"}), HasSubstr("did you mean compare?"));
  EXPECT_THAT(Refusal({"-fitler", "*", "a"}),
              HasSubstr("unknown flag -fitler; did you mean --filter?"));
  EXPECT_THAT(Refusal({"filter", "-.name:A", "a"}), HasSubstr("put -- in front"));
  EXPECT_THAT(Refusal({"a", "--row"}), HasSubstr("--row needs a value"));
  EXPECT_EQ(Refusal({"-alpha", "NaN", "a"}),
            "benchsieve: --alpha: \"NaN\" is not a number from 0 to 1\n");
  EXPECT_THAT(Refusal({"-format", "yaml", "a"}),
              HasSubstr("--format: unknown value \"yaml\"; use text,"));
  EXPECT_THAT(Refusal({"-ascii=maybe", "a"}), HasSubstr("neither true nor false"));
  EXPECT_EQ(
      Refusal({"-row", "a@", "a"}),
      "benchsieve: --row: syntax error: unknown order \"\"; use first, alpha, num or value, or "
      "list values as in @(a b)\n    a@\n      ^\n");
}

TEST_F(CommandLineTest, EveryCommandHintsAtAMistypedKey) {
  Write("b", "goos: linux\nBenchmarkA/size=1 1 1 ns/op\n");
  for (const std::string call :
       {"compare --ignore gos", "compare --col gos", "gate --ignore gos b", "fit --ignore gos",
        "trend --ignore gos", "convert --filter gos:linux", "filter gos:linux"}) {
    EXPECT_THAT(Shell("benchsieve " + call + " b").err,
                HasSubstr("no result has the key gos; did you mean goos?"))
        << call;
  }
  EXPECT_THAT(Run({"--row", "size", "b"}).err, HasSubstr("did you mean /size?"));
  EXPECT_THAT(Run({"--filter", "name:A", "b"}).err, HasSubstr("did you mean .name?"));
  EXPECT_EQ(Run({"--ignore", "cpu,/gomaxprocs,goos,goos2", "--row", "/size", "b"}).err, "");
}

TEST_F(CommandLineTest, WarnsOfAMistypedDirection) {
  EXPECT_THAT(Run({"-"}, "Unit u better=high\nBenchmarkA 1 1 u\n").err,
              HasSubstr("-:1: better=high gives u no direction"));
}

TEST_F(CommandLineTest, AFailedRunDoesNotSpoilItsPool) {
  Write("p/1", "--- FAIL: BenchmarkA\n");
  Write("p/2", "--- FAIL: BenchmarkA\n");
  EXPECT_THAT(Refusal({"a", "p/*"}),
              HasSubstr("p/1: no benchmark results, because the run failed"));
  Write("p/3", "BenchmarkA 1 1 u\n");
  const CliResult pooled = Run({"a", "p/*"});
  EXPECT_EQ(pooled.status, 0);
  EXPECT_THAT(pooled.err, HasSubstr("p/2:1: the run failed"));
  EXPECT_EQ(Run({"gate", "p/*", "a"}).status, 0);
  EXPECT_EQ(Run({"gate", "a", "p/*"}).status, 1);
}

TEST_F(CommandLineTest, HelpGoesToStandardOutput) {
  EXPECT_THAT(Output({"--help"}), HasSubstr("  filter "));
  EXPECT_THAT(Output({"compare", "-h"}), HasSubstr("--alpha P"));
  EXPECT_EQ(Output({"help", "filter"}), Output({"filter", "--help"}));
  EXPECT_THAT(Output({"--version"}), StartsWith("benchsieve 0."));
}

TEST_F(CommandLineTest, AnInputWithNoResultIsAnErrorButForTheFirstOfSeveral) {
  EXPECT_THAT(Refusal({"empty"}), StartsWith("benchsieve: empty: no benchmark results"));
  EXPECT_THAT(Refusal({"a", "empty"}), StartsWith("benchsieve: empty: no benchmark results"));
  EXPECT_EQ(Refusal({"a", "absent"}),
            "benchsieve: absent: cannot open: No such file or directory\n");
  const CliResult outcome = Run({"empty", "a"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err, StartsWith("empty: no benchmark results"));
}

TEST_F(CommandLineTest, LabelsAndPatterns) {
  Write("runs/n=1.txt", "BenchmarkA 1 2 u\n");
  Write("runs/n=2.txt", "BenchmarkA 1 4 u\n");
  EXPECT_THAT(Run({"-format=csv", "a", "a", "new=runs/*.txt", "runs/n=1.txt"}).out,
              testing::AllOf(StartsWith(",a#0,,a#1,,,,new,,,,runs/n=1.txt,"),
                             HasSubstr(",3,∞,~,p=0.667 n=1+2,")));
  EXPECT_EQ(Refusal({"runs/*.json"}), "benchsieve: runs/*.json: no file matches this pattern\n");
  EXPECT_THAT(Refusal({"x=-", "y=-"}), HasSubstr("only once"));
  EXPECT_THAT(Refusal({"x="}), HasSubstr("has no path"));
}

TEST_F(CommandLineTest, AClosedPipeIsQuietAndAFullDiskIsNot) {
  const CliResult piped = Shell(
      "seq 100000 | sed 's/.*/BenchmarkA 1 & u/' > big; benchsieve filter '*' big | head -c 1; "
      "exit ${PIPESTATUS[0]}");
  EXPECT_EQ(piped.status, 0);
  EXPECT_EQ(piped.err, "");
  const CliResult full = Shell("benchsieve a > /dev/full");
  EXPECT_EQ(full.status, 2);
  EXPECT_EQ(full.err, "benchsieve: standard output: cannot write: No space left on device\n");
}

TEST_F(CommandLineTest, CommandsTakeEachOthersSpellings) {
  const std::string old = "testdata/old.txt";
  EXPECT_EQ(Output({"convert", "--format", "csv", old}), Output({"convert", "--to", "csv", old}));
  EXPECT_EQ(Output({"--confidence", "50%", old}), Output({"--confidence", "0.5", old}));
  EXPECT_EQ(Output({"version"}), Output({"--version"}));
  EXPECT_THAT(Refusal({"--format", "markdwn", old}), HasSubstr("did you mean markdown?"));
}

TEST_F(CommandLineTest, NoReportIsSavedOverAnInput) {
  const std::string results = FileText("testdata/old.txt");
  Write("a", results);
  for (const char* command : {"gate", "trend"}) {
    EXPECT_EQ(Refusal({command, "--save", "json=./a", "testdata/new.txt", "a"}),
              "benchsieve: --save: ./a is an input; choose another path\n");
    EXPECT_THAT(Refusal({command, "--save", "json=-", "a", "a"}), HasSubstr("use --format"));
  }
  EXPECT_EQ(folder().Read("a"), results);
}

}  // namespace
}  // namespace benchsieve
