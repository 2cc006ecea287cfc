#include <functional>

#include "tests/support/cli.h"
#include "text/json/value.h"
#include "text/strings.h"

namespace benchsieve {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

// With a little noise that depends on the point alone.
std::string TimeAt(int point, std::string_view name, double level) {
  return absl::StrFormat("Benchmark%s 100 %g ns/op\n", name, level * (1 + point * 7 % 5 * 0.003));
}

// The commits are c0, c1 and so on.
std::string HistoryOf(int commits, const std::function<std::string(int)>& lines) {
  std::string text;
  for (int i = 0; i < commits; ++i) Append(text, "commit: c", std::to_string(i), '\n', lines(i));
  return text;
}

std::string SlowerFrom20(int i) {
  return TimeAt(i, "Parse", i < 20 ? 100 : 130) + TimeAt(i, "Same", 50);
}

class TrendTest : public CliTest {
 protected:
  std::string Trend(const std::string& history, const std::string& flags = "") const {
    return Shell(Concat("benchsieve trend ", flags, " - 2>&1"), history).out;
  }

  JsonValue Document(const std::string& arguments) const {
    const CliResult outcome = Shell("benchsieve trend --format json " + arguments);
    const absl::StatusOr<JsonValue> document = ParseJson(outcome.out, "out");
    EXPECT_TRUE(document.ok()) << outcome.err;
    return document.value_or(JsonValue());
  }

  std::string Points(const std::string& arguments) const {
    const JsonValue document = Document(arguments);
    std::string text = document["order"].text();
    for (const JsonValue& point : document["points"].items())
      Append(text, ' ', point["label"].text());
    return text;
  }
};

TEST_F(TrendTest, TextListsOnlyWhatChanged) {
  Write("h", HistoryOf(30, SlowerFrom20));
  EXPECT_EQ(Output({"trend", "h"}),
            "1 of 2 series changed over 30 commits (1 still worse)\n"
            "A typical series has 0.4% noise, and would show a step of 5.0% after five points.\n\n"
            "Worse\n"
            "  ▁▁▁▁▁▁▁▁▁▁▁▁▁▁▁▁▁▁▁▁██████████  Parse  sec/op\n"
            "     +30.0% worse   100.6n → 130.8n  at c20\n");
  EXPECT_THAT(Output({"trend", "--all", "--ascii", "h"}),
              AllOf(HasSubstr("__##########  Parse"), HasSubstr("100.6n -> 130.8n"),
                    ContainsRegex("Steady\n.*Same")));
  EXPECT_THAT(Output({"trend", "--threshold", "ns/op=40%", "h"}),
              StartsWith("no change found in 2 series over 30 commits\n"));
}

TEST_F(TrendTest, FailsOnlyForARecentRegressionThatHolds) {
  Write("h", HistoryOf(30, SlowerFrom20));
  const CliResult failed = Run({"trend", "--fail-within", "10", "h"});
  EXPECT_EQ(failed.status, 1);
  EXPECT_THAT(failed.out, StartsWith("FAIL: 1 regression began in the last 10 commits and still"));
  EXPECT_THAT(Output({"trend", "--fail-within", "9", "h"}), StartsWith("PASS: "));

  Write("fixed", HistoryOf(30, [](int i) { return TimeAt(i, "A", i < 20 || i > 25 ? 100 : 130); }));
  EXPECT_THAT(Output({"trend", "--fail-within", "20", "fixed"}), HasSubstr("undone at c26"));
  Write("last", HistoryOf(21, SlowerFrom20));
  EXPECT_EQ(Run({"trend", "--fail-within", "1", "last"}).status, 1);
}

TEST_F(TrendTest, UnitsHaveTheGatesDirections) {
  const std::string history = HistoryOf(20, [](int i) {
    const double time = i < 10 ? 100 : 200;
    return absl::StrFormat("BenchmarkA 1 %g ns/op %g MB/s %d allocs/op %g score\n", time,
                           1e4 / time, i >= 19, time);
  });
  EXPECT_THAT(Trend(history),
              AllOf(HasSubstr("from 0 worse   0 → 1  at c19"), HasSubstr("+100.0% changed"),
                    HasSubstr("\"Unit score better=lower\""), Not(HasSubstr("B/s"))));
  EXPECT_THAT(Trend("Unit score better=higher\n" + history), HasSubstr("+100.0% better"));
  EXPECT_THAT(Trend(history, "--filter .unit:MB/s"), HasSubstr("-50.0% worse"));
}

TEST_F(TrendTest, FilesArePointsInTheOrderGiven) {
  for (const int i : {1, 2, 10}) Write(absl::StrFormat("r/%d.txt", i), TimeAt(i, "A", 1));
  EXPECT_EQ(Points("r/1.txt r/2.txt r/10.txt"), "input r/1.txt r/2.txt r/10.txt");
  EXPECT_EQ(Points("'r/*'"), "input r/1.txt r/10.txt r/2.txt");
  EXPECT_THAT(Run({"trend", "r/*"}).err, HasSubstr("--by .file@num sorts them"));
  EXPECT_EQ(Points("--by .file@num r/*"), "num r/1.txt r/2.txt r/10.txt");
  EXPECT_EQ(Points("old='r/1*' new=r/2.txt"), "input old new");
  EXPECT_EQ(Points("7=r/1.txt 3=r/2.txt"), "value 3 7");
}

TEST_F(TrendTest, AnyKeyCanBeTheAxis) {
  Write("h",
        "commit: b\ndate: 2024-02-01\nBenchmarkA/v=1.10 1 1 allocs/op\n"
        "commit: a\ndate: 2024-01-01\nBenchmarkA/v=1.9 1 2 allocs/op\n");
  EXPECT_EQ(Points("h"), "input b a");
  EXPECT_EQ(Points("--by date h"), "date 2024-01-01 2024-02-01");
  EXPECT_EQ(Points("--by date@first h"), "input 2024-02-01 2024-01-01");
  EXPECT_EQ(Points("--by 'commit@(a)' h"), "list a");
  EXPECT_THAT(Output({"trend", "--by", "/v", "h"}),
              HasSubstr("  A  allocs/op\n     -50.0% better"));
  EXPECT_THAT(Refusal({"trend", "--by", "dat", "h"}), HasSubstr("did you mean date?"));
}

TEST_F(TrendTest, ConvertGrowsAHistoryAndANewRunNeedsNoCommit) {
  Write("fast", TimeAt(0, "A", 100));
  Write("slow", TimeAt(0, "A", 150));
  Shell("for c in a b c d e f g a; do benchsieve convert --set commit=$c fast >> h; done");
  EXPECT_EQ(Points("h slow"), "input a b c d e f g slow");
  const CliResult outcome = Run({"trend", "--fail-within", "1", "h", "slow"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(outcome.err, "slow: its results with no commit are one point\n");
}

TEST_F(TrendTest, KeysThatOnlyTellRunsApartSplitNothing) {
  const std::string history = HistoryOf(30, [](int i) {
    const std::string run =
        absl::StrFormat("date: day %d\nnote: n%d\ngo: 1.%d\n", i / 3, i, i / 20);
    const std::string again = i % 4 == 0 ? absl::StrFormat("note: retry %d\n", i) : "";
    return Concat(run, "round: 1\nseed: 1\n", SlowerFrom20(i), again, SlowerFrom20(i),
                  "round: 2\nseed: 2\n", SlowerFrom20(i));
  });
  EXPECT_THAT(Trend(history),
              AllOf(StartsWith("1 of 2 series changed"), HasSubstr("at c20; go: 1.0 → 1.1\n")));
}

TEST_F(TrendTest, KeysThatStandSideBySideTellBenchmarksApart) {
  const std::string history = HistoryOf(30, [](int i) {
    return Concat("mode: cold\n", TimeAt(i, "A", i < 20 ? 900 : 1200), "mode: warm\n",
                  TimeAt(i, "A", 100));
  });
  EXPECT_THAT(Trend(history), AllOf(StartsWith("1 of 2 series"), HasSubstr("A (mode: cold)")));
  EXPECT_THAT(Trend(history, "--ignore mode"), StartsWith("1 of 1 series"));
}

TEST_F(TrendTest, PackagesStayApartUnlessOneTakesOver) {
  EXPECT_THAT(Trend(HistoryOf(30,
                              [](int i) {
                                return (i % 2 == 0 ? "pkg: a\n" : "pkg: b\n") +
                                       TimeAt(i, "A", 100 + i % 2 * 400);
                              })),
              AllOf(StartsWith("no change found in 2 series"), HasSubstr("A (pkg: b)")));
  EXPECT_THAT(
      Trend(HistoryOf(
          30, [](int i) { return (i < 9 ? "pkg: a\n" : "pkg: a/v2\n") + SlowerFrom20(i); })),
      AllOf(StartsWith("1 of 2 series"), Not(HasSubstr("Gone"))));
}

TEST_F(TrendTest, AStepOnANewMachineIsBlamedOnIt) {
  const auto moved = [](int i) {
    return absl::StrFormat("cpu: %s\nBenchmarkA-%d 1 %d ns/op %d allocs/op\n",
                           i < 20 ? "Old" : "New", i < 20 ? 4 : 8, i < 20 ? 100 : 130, 2);
  };
  Write("h", HistoryOf(30, moved));
  EXPECT_THAT(Output({"trend", "--fail-within", "15", "h"}),
              AllOf(HasSubstr("Blamed on the machine\n"), HasSubstr("  A-8  sec/op\n"),
                    HasSubstr("at c20; cpu: Old → New; cores: 4 → 8\n"), Not(HasSubstr("Gone"))));
  EXPECT_EQ(Run({"trend", "--fail-within", "15", "--same-machine", "h"}).status, 1);
}

TEST_F(TrendTest, MachinesThatTakeTurnsGetASeriesEach) {
  const std::string history = HistoryOf(60, [](int i) {
    const bool is_slow = i * i % 7 < 2;
    return (is_slow ? "cpu: Slow\n" : "cpu: Fast\n") +
           TimeAt(i, "A", (is_slow ? 170 : 100) * (i < 30 ? 1 : 1.2));
  });
  EXPECT_THAT(Trend(history),
              AllOf(StartsWith("2 of 2 series changed over 60 commits (2 still worse)"),
                    HasSubstr("A (cpu: Slow)"), Not(HasSubstr("machine"))));
}

TEST_F(TrendTest, WhatIsMissingIsStated) {
  Write("h", HistoryOf(30, [](int i) -> std::string {
          if (i == 5) return "--- FAIL: BenchmarkAll\n";
          return Concat(TimeAt(i, "All", 1), i < 10 ? TimeAt(i, "Old", 1) : "",
                        i > 26 ? TimeAt(i, "Young", i) : "",
                        i == 19 || i == 20 ? "" : TimeAt(i, "Patchy", i < 20 ? 1 : 2));
        }));
  const CliResult outcome = Run({"trend", "h"});
  EXPECT_EQ(outcome.status, 0);
  for (const char* text :
       {"1 series has too few points", "at c21; not measured since c18",
        "Failed\n  - All: at c5; h:", "No results at\n  - c5\n", "New\n  - Young: since c27\n",
        "Gone\n  - Old: last measured at c9\n", "Gaps\n  - Patchy: missing at 2 commits\n"}) {
    EXPECT_THAT(outcome.out, HasSubstr(text));
  }
  EXPECT_THAT(Points("h"), HasSubstr(" c4 c5 c6 "));
}

TEST_F(TrendTest, TooFewPointsAreNoVerdict) {
  EXPECT_THAT(Trend(HistoryOf(3, SlowerFrom20)), StartsWith("too few points to judge any series"));
  EXPECT_THAT(Trend(HistoryOf(1, SlowerFrom20)), HasSubstr("All results have the same commit"));
  for (const char* format : {"json", "markdown", "html"}) {
    EXPECT_THAT(Trend(TimeAt(0, "A", 1), Concat("--all --format ", format)), HasSubstr("too few"));
  }
}

TEST_F(TrendTest, AnEmptyRunIsAGapUnlessItIsTheOneInQuestion) {
  Write("a", TimeAt(0, "A", 1));
  Write("empty", "");
  const CliResult outcome = Run({"trend", "empty", "a"});
  EXPECT_THAT(outcome.out, HasSubstr("No results at\n  - empty\n"));
  EXPECT_THAT(outcome.err, StartsWith("empty: no benchmark results"));
  EXPECT_THAT(Refusal({"trend", "--fail-within", "1", "a", "empty"}), HasSubstr("empty: no bench"));
  EXPECT_THAT(Refusal({"trend", "empty"}), HasSubstr("empty: no benchmark results"));
  EXPECT_THAT(Refusal({"trend", "--filter", ".name:B", "a"}), HasSubstr("--filter"));
  EXPECT_THAT(Refusal({"trend", "a", "absent"}), HasSubstr("absent"));
}

TEST_F(TrendTest, TheNewestRunIsTheLastInOrder) {
  for (int i = 1; i < 9; ++i) {
    Write(absl::StrFormat("r/%d", i), TimeAt(i, "A", 1));
    Write(absl::StrFormat("c/%d", i), absl::StrFormat("commit: c%d\n", i) + TimeAt(i, "A", 1));
  }
  Write("r/9", "");
  Write("c/9", "");
  EXPECT_THAT(Refusal({"trend", "--fail-within", "3", "r/*"}), HasSubstr("r/9: the newest run"));
  EXPECT_THAT(Refusal({"trend", "--fail-within", "3", "c/*"}), HasSubstr("c/9: the newest run"));
  Write("r/10", TimeAt(0, "A", 1));
  EXPECT_EQ(Shell("benchsieve trend --fail-within 3 --by .file@num r/10 r/?").status, 0);
  Write("r/11", "");
  EXPECT_EQ(Shell("benchsieve trend --fail-within 3 --by .file@num r/11 r/10 r/[1-8]").status, 2);
}

TEST_F(TrendTest, AFailureAtTheLastPointFails) {
  Write("h", HistoryOf(12, SlowerFrom20));
  Write("broken", "--- FAIL: BenchmarkParse\n");
  Write("partly", "commit: x\n--- FAIL: BenchmarkParse\n" + TimeAt(0, "Same", 50));
  for (const char* last : {"broken", "partly"}) {
    const CliResult outcome = Run({"trend", "--fail-within", "1", "h", last});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.out, StartsWith("FAIL: 1 failure at the last commit\n"));
    EXPECT_EQ(Run({"trend", "h", last}).status, 0);
  }
  EXPECT_EQ(Run({"trend", "--fail-within", "20", "partly", "h"}).status, 0);
}

TEST_F(TrendTest, WithNothingToJudgeItIsUndecided) {
  Write("short", HistoryOf(3, SlowerFrom20));
  Write("long", HistoryOf(12, SlowerFrom20));
  Write("renamed", "commit: x\n" + TimeAt(0, "Other", 1));
  Write("moved", "commit: x\ncpu: New\n" + SlowerFrom20(25));
  EXPECT_THAT(Output({"trend", "--fail-within", "1", "short"}), StartsWith("UNDECIDED: too few"));
  EXPECT_EQ(Document("short")["outcome"].text(), "undecided");
  EXPECT_EQ(Run({"trend", "--strict", "--fail-within", "1", "short"}).status, 3);
  EXPECT_EQ(Run({"trend", "--strict", "--fail-within", "1", "long"}).status, 0);
  Write("old", "cpu: Old\n" + HistoryOf(12, SlowerFrom20));
  for (const char* last : {"renamed", "moved"}) {
    const CliResult outcome = Run({"trend", "--strict", "--fail-within", "1", "old", last});
    EXPECT_EQ(outcome.status, 3);
    EXPECT_THAT(outcome.out, StartsWith("UNDECIDED: no series can be judged at the last commit"));
  }
}

TEST_F(TrendTest, ANewVariantIsNotPooledWithTheOldOne) {
  for (const char* old_key : {"mode: warm\n", ""}) {
    Write("h", old_key + HistoryOf(12, SlowerFrom20) + "mode: cold\n" + TimeAt(0, "Parse", 900));
    EXPECT_THAT(Output({"trend", "--fail-within", "1", "h"}),
                AllOf(StartsWith("PASS"), HasSubstr("New\n  - Parse (mode: cold): since c11\n")));
  }
  Write("rerun",
        HistoryOf(21, [](int i) { return absl::StrFormat("build: %d\n%s", i, SlowerFrom20(i)); }) +
            "build: 21\n" + SlowerFrom20(20));
  EXPECT_EQ(Run({"trend", "--fail-within", "1", "rerun"}).status, 1);
}

TEST_F(TrendTest, FilesSortedByTheirHashesGetAWarning) {
  for (const char* hash : {"f6e1126", "0a57cb5", "7719a1c", "472b07b"}) {
    Write(Concat("r/", hash, ".txt"), TimeAt(0, "A", 1));
  }
  EXPECT_THAT(Run({"trend", "r/*"}).err, HasSubstr("--git DIR puts them in the order"));
  EXPECT_EQ(Run({"trend", "--by", ".file@first", "r/*"}).err, "");
}

TEST_F(TrendTest, BelowZeroARiseHasAPlus) {
  const auto from_to = [](double before, double after) {
    return HistoryOf(20, [=](int i) { return TimeAt(0, "A", i < 10 ? before : after); });
  };
  EXPECT_THAT(Trend(from_to(-100, -50)), HasSubstr("+50.0% worse"));
  EXPECT_THAT(Trend(from_to(-100, -300)), HasSubstr("-200.0% better"));
}

TEST_F(TrendTest, TheAxisMayBeAKeyOfAHarnessesContext) {
  for (const int day : {1, 2}) {
    Write(absl::StrFormat("%d.json", 3 - day),
          absl::StrFormat(R"({"context": {"date": "2026-01-0%d"}, "benchmarks": [{"name": "A",
            "iterations": 1, "real_time": 1, "cpu_time": 1, "time_unit": "ns"}]})",
                          day));
  }
  EXPECT_EQ(Points("--by date '*.json'"), "date 2026-01-01 2026-01-02");
}

TEST_F(TrendTest, JsonHasNullForAbsentText) {
  Write("h", HistoryOf(30, [](int i) {
               return Concat(i < 20 ? "go: 1.22\n" : "go: 1.23\n", SlowerFrom20(i));
             }) + "panic: boom\n");
  const JsonValue document = Document("h");
  ASSERT_EQ(document["failures"].items().size(), 1);
  EXPECT_TRUE(document["failures"].items()[0]["name"].is_null());
  const JsonValue& keys = document["series"].items()[0]["changes"].items()[0]["key_changes"];
  ASSERT_EQ(keys.items().size(), 1);
  EXPECT_EQ(keys.items()[0]["after"].text(), "1.23");
}

TEST_F(TrendTest, BadFlagsAreRefused) {
  Write("h", HistoryOf(3, SlowerFrom20));
  EXPECT_THAT(Refusal({"trend"}), HasSubstr("usage: benchsieve trend"));
  EXPECT_THAT(Refusal({"trend", "--fail-within", "0", "h"}), HasSubstr("no number of points"));
  EXPECT_THAT(Refusal({"trend", "--by", "a,b", "h"}), HasSubstr("not one key"));
  EXPECT_THAT(Refusal({"trend", "--by", ".name", "h"}), HasSubstr("not one key"));
  EXPECT_THAT(Refusal({"trend", "--by", "commit@alpha", "--git", ".", "h"}), HasSubstr("order"));
  EXPECT_THAT(Refusal({"trend", "--save", "pdf=x", "h"}), HasSubstr("markdown or html"));
}

TEST_F(TrendTest, JsonHasEveryFigure) {
  Write("h", HistoryOf(30, [](int i) { return i == 3 ? TimeAt(i, "Same", 50) : SlowerFrom20(i); }));
  const JsonValue document = Document("--fail-within 10 h");
  EXPECT_EQ(document["version"].text(), "1");
  EXPECT_EQ(document["outcome"].text(), "fail");
  EXPECT_EQ(document["counts"]["steady"].text(), "1");
  ASSERT_EQ(document["series"].items().size(), 2);
  const JsonValue& series = document["series"].items()[0];
  EXPECT_EQ(series["status"].text(), "worse");
  ASSERT_EQ(series["values"].items().size(), 30);
  EXPECT_TRUE(series["values"].items()[3].is_null());
  EXPECT_DOUBLE_EQ(series["values"].items()[20].AsNumber().value_or(0), 130e-9);
  ASSERT_EQ(series["changes"].items().size(), 1);
  const JsonValue& change = series["changes"].items()[0];
  EXPECT_EQ(Concat(change["kind"].text(), change["verdict"].text(), change["label"].text(), ' ',
                   change["point"].text(), change["holds"].text()),
            "stepworsec20 20true");
  EXPECT_NEAR(change["ratio"].AsNumber().value_or(0), 1.3, 1e-3);
}

TEST_F(TrendTest, UsersTextStaysText) {
  const std::string odd = "</script><img/src=x>|@me##[x]\x1b";
  Write("h", HistoryOf(30, [&](int i) {
          return Concat("commit: ", odd, std::to_string(i), "\n", TimeAt(i, odd, i < 20 ? 1 : 2));
        }));
  EXPECT_THAT(Output({"trend", "--save", "html=page", "--save", "markdown=md", "h"}),
              AllOf(HasSubstr("</script>"), Not(HasSubstr("##[")), Not(HasSubstr("\x1b"))));
  EXPECT_THAT(folder().Read("page"), AllOf(HasSubstr("&lt;img/src=x&gt;"), Not(HasSubstr("<img"))));
  EXPECT_THAT(folder().Read("md"), AllOf(HasSubstr("| `</script><img/src=x>\\|@me##[x]\\x1b` |"),
                                         HasSubstr("| `at </script>")));
}

TEST_F(TrendTest, ControlCharactersAreEscapedInPipedText) {
  std::string history;
  for (int i = 0; i < 12; ++i) {
    absl::StrAppendFormat(&history, "commit: c\a%d\ngo: %d\b\nBenchmarkA\u009b 1 %d u\x7f\n", i,
                          i / 6, 100 + i / 6 * 50 + i % 2);
  }
  const std::string text = Trend(history, "--all --fail-within 9");
  EXPECT_THAT(text, AllOf(HasSubstr("A\\xc2\\x9b  u\\x7f"), HasSubstr("at c\\x076")));
  EXPECT_EQ(text.find_first_of("\a\b\x7f\x9b"), std::string::npos) << text;
}

TEST_F(TrendTest, AYoungHistorySaysThatItAllowsForFlicker) {
  const std::string history = HistoryOf(2, [](int i) {
    return absl::StrFormat("BenchmarkA 1 %d B/op\nBenchmarkB 1 %d B/op\n", 1000 - 40 * i,
                           1000 + 70 * i);
  });
  EXPECT_THAT(Trend(history, "--fail-within 5"),
              AllOf(StartsWith("PASS"),
                    HasSubstr("\nB/op goes up and down by itself, so in series with fewer than 6 "
                              "points only a change above 12% counts.\n")));
}

TEST_F(TrendTest, MarkdownFitsInAComment) {
  Shell(
      "for n in 1 2; do seq 3000 | sed \"s/.*/BenchmarkName& 1 $n allocs\\/op/\" > $n; done; "
      "echo 'BenchmarkAdded 1 1 u' >> 2");
  const std::string text = Output({"trend", "--format", "markdown", "1", "2"});
  EXPECT_LT(text.size(), 65'536);
  EXPECT_THAT(text, ContainsRegex("\nAnd [0-9]+ more.\n\n#### New\n"));
}

// Twelve commits with the subjects `Change 1` and so on, tagged t1 and so on. The eighth allocates.
class TrendGitTest : public TrendTest {
 protected:
  TrendGitTest() {
    Write("functions", R"sh(
      git() { command git -C repo -c user.name=test -c user.email=test@example.org "$@"; }
      result() { echo "BenchmarkA 1 $(($1 < 8 ? 1 : 2)) allocs/op"; }
      measure() { for n; do echo "commit: $(git rev-parse --short t$n)"; result $n; done; })sh");
    InRepository(R"sh(mkdir repo; git init -q -b main
      for n in $(seq 12); do git commit -q --allow-empty -m "Change $n"; git tag t$n; done)sh");
  }

  CliResult InRepository(const std::string& line) const {
    return Shell("unset ${!GIT_*}; export GIT_CONFIG_GLOBAL=/dev/null; . ./functions\n" + line);
  }
};

TEST_F(TrendGitTest, OrdersByHistoryAndNamesTheCommitsOfAChange) {
  const CliResult outcome = InRepository("measure 12 2 9 6 4 | benchsieve trend --git repo -");
  EXPECT_EQ(outcome.err, "");
  EXPECT_THAT(outcome.out,
              ContainsRegex(
                  "\\+100.0% worse.*\n +3 commits in [0-9a-f]{7}\\.\\.[0-9a-f]{7}:\n"
                  " +[0-9a-f]{7} Change 7\n.* Change 8\n.* Change 9\n"
                  " +to find it: benchsieve bisect [0-9a-f]{7}\\.\\.[0-9a-f]{7} --only [^ ]+\n$"));
}

TEST_F(TrendGitTest, ReadsTagsWholeHashesAndFileNamesAndPoolsThem) {
  InRepository(
      R"sh(mkdir r; result 9 > r/t9.txt; result 7 > r/bench-$(git rev-parse t7)_20240101.txt
    { measure 8; echo commit: t7; result 7; echo commit: $(git rev-parse t8); result 8; } > h)sh");
  const JsonValue files = Document("--git repo r/t9.txt r/bench*");
  EXPECT_EQ(files["points"].items()[0]["subject"].text(), "Change 7");
  const JsonValue pooled = Document("--git repo h");
  EXPECT_EQ(pooled["points"].items().size(), 2);
  const JsonValue& range = pooled["series"].items()[0]["changes"].items()[0]["range"];
  EXPECT_EQ(range["count"].text(), "1");
  EXPECT_EQ(range["commits"].items()[0]["subject"].text(), "Change 8");
}

TEST_F(TrendGitTest, ARangeIsWhatGitLogLists) {
  const CliResult log = InRepository(R"sh(
    git checkout -q -b side t3; git commit -q --allow-empty -m "Side"; git checkout -q main
    git merge -q --no-ff -m Merge side; git tag t13; measure 7 13 > h
    git log --topo-order --reverse --format=%s t7..t13)sh");
  const JsonValue document = Document("--git repo h");
  std::string subjects;
  const JsonValue& range = document["series"].items()[0]["changes"].items()[0]["range"];
  for (const JsonValue& commit : range["commits"].items())
    Append(subjects, commit["subject"].text(), '\n');
  EXPECT_THAT(subjects, HasSubstr("Side"));
  EXPECT_EQ(subjects, log.out);
}

TEST_F(TrendGitTest, AnUnknownCommitKeepsItsPlaceOnlyIfTheInputIsInOrder) {
  InRepository(R"sh(unknown() { echo "commit: --all @{u}"; result 1; }
    { measure 1; unknown; measure 9; } > sorted; { measure 9; unknown; measure 1; } > shuffled)sh");
  EXPECT_EQ(Document("--git repo sorted")["points"].items().size(), 3);
  EXPECT_THAT(Run({"trend", "--git", "repo", "sorted"}).err,
              HasSubstr("for 1 point (\"--all @{u}\"), placed as in the input"));
  EXPECT_EQ(Document("--git repo shuffled")["points"].items().size(), 2);
  EXPECT_THAT(Run({"trend", "--git", "repo", "shuffled"}).err, HasSubstr("left out"));
}

TEST_F(TrendGitTest, SaysWhenTheRepositoryDoesNotFit) {
  Write("h", HistoryOf(3, SlowerFrom20));
  EXPECT_THAT(Refusal({"trend", "--git", "repo", "h"}),
              HasSubstr("no value of commit names a commit"));
  EXPECT_THAT(Refusal({"trend", "--git", "absent", "h"}), StartsWith("benchsieve: --git absent: "));
  const CliResult forked = InRepository(R"sh(
    git checkout -q t3; git commit -q --allow-empty -m Side; git tag t13
    measure 12 13 | benchsieve trend --git repo -)sh");
  EXPECT_THAT(forked.err, HasSubstr("on 2 branches that are not merged"));
}

TEST_F(TrendTest, AUnitThatCannotFailDecidesNothing) {
  const std::string scores = HistoryOf(20, [](int) { return "BenchmarkA 1 5 score\n"; });
  const std::string call = "benchsieve trend --strict --fail-within 5 -";
  EXPECT_EQ(Shell(call, scores).status, 3);
  EXPECT_EQ(Shell(call, "Unit score better=higher\n" + scores).status, 0);
}

}  // namespace
}  // namespace benchsieve
