// The gate says PASS only when it knows, and does not fail on what is only rounding.

#include "tests/support/cli.h"
#include "tests/support/samples.h"
#include "text/strings.h"

namespace benchsieve {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

class GateDoubtTest : public CliTest {
 protected:
  // The exit status, then standard output and standard error.
  std::string Gate(const std::string& base, const std::string& next,
                   const std::string& flags = "") const {
    Write("base", base);
    Write("new", next);
    const auto result = Shell("benchsieve gate base new " + flags);
    return std::to_string(result.status) + ' ' + result.out + result.err;
  }

  static std::string Lines(const std::string& name, const std::vector<double>& values,
                           const std::string& unit = "ns/op") {
    std::string lines;
    for (const double value : values)
      absl::StrAppendFormat(&lines, "Benchmark%s 1 %.9g %s\n", name, value, unit);
    return lines;
  }

  static std::string Noisy(const std::string& name, double level) {
    std::vector<double> values = {0.71, 1.32, 0.93, 1.14, 0.85, 1.06};
    for (double& value : values) value *= level;
    return Lines(name, values);
  }

  const std::string steady_ = SteadyLines("Parse", 100) + SteadyLines("Render", 100);
  const std::string json_ = "--format json | tr -d ' \\n'";
};

TEST_F(GateDoubtTest, EveryFormatSaysUndecidedAndTheStatusStays) {
  const std::string base = steady_ + Noisy("Sort", 100);
  const std::string next = steady_ + Noisy("Sort", 125);
  EXPECT_THAT(Gate(base, next),
              AllOf(StartsWith("0 UNDECIDED: a slowdown is not ruled out (1 inconclusive, 2 "
                               "unchanged)\nA slowdown of up to "),
                    HasSubstr("To settle it:\n  benchsieve run --rev main --only Sort ")));
  EXPECT_THAT(Gate(base, next, "--color always"), StartsWith("0 \x1b[33mUNDECIDED"));
  EXPECT_THAT(Gate(base, next, "--format markdown"), StartsWith("0 ### ⚠️ UNDECIDED"));
  EXPECT_THAT(Gate(base, next, "--format html"),
              AllOf(HasSubstr("UNDECIDED"), Not(HasSubstr("PASS"))));
  EXPECT_THAT(Gate(base, next, json_), HasSubstr(R"("outcome":"pass","decided":false)"));
  EXPECT_THAT(Gate(base, base, json_), HasSubstr(R"("outcome":"pass","decided":true)"));
  EXPECT_THAT(Gate(steady_, SteadyLines("Parse", 200), json_),
              HasSubstr(R"("outcome":"fail","decided":true)"));

  Gate(base, next);
  EXPECT_THAT(Shell("GITHUB_ACTIONS=true GITHUB_STEP_SUMMARY=summary benchsieve gate base new").out,
              HasSubstr("::warning title=benchsieve%3A Undecided::A slowdown of up to"));
  EXPECT_THAT(folder().Read("summary"), HasSubstr("UNDECIDED"));
}

TEST_F(GateDoubtTest, APassSaysWhatItRulesOutAndNeedsMostTimingsToBeOfUse) {
  const std::string one_noisy = steady_ + Noisy("Sort", 100);
  EXPECT_THAT(Gate(one_noisy, one_noisy),
              AllOf(StartsWith("0 PASS"),
                    HasSubstr("more than 1.3% is ruled out in 2 comparisons, and of more than ")));
  const std::string all_noisy = Noisy("A", 100) + Noisy("B", 100) + "BenchmarkA 1 3 allocs/op\n";
  EXPECT_THAT(Gate(all_noisy, all_noisy), StartsWith("0 UNDECIDED: too imprecise to judge"));
  EXPECT_THAT(Gate("", steady_, "--allow-empty-base"),
              StartsWith("0 UNDECIDED: nothing was compared"));
  EXPECT_THAT(Gate("BenchmarkA 1 3 allocs/op\n", "BenchmarkA 1 3 allocs/op\n"),
              AllOf(StartsWith("0 PASS"), HasSubstr("No timing was judged")));
}

TEST_F(GateDoubtTest, RuleOutDemandsABoundForEveryBenchmark) {
  EXPECT_THAT(Gate(steady_, steady_, "--rule-out 2%"), StartsWith("0 PASS"));
  EXPECT_THAT(
      Gate(steady_, steady_, "--rule-out 1%"),
      AllOf(StartsWith("3 UNDECIDED: 2 slowdowns not ruled out\n"), HasSubstr(" --rule-out 1%\n")));
  const std::string base = steady_ + Noisy("Sort", 100);
  EXPECT_THAT(Gate(base, base, "--rule-out 10%"),
              StartsWith("3 UNDECIDED: 1 slowdown not ruled out (2 unchanged)"));
  EXPECT_THAT(Gate(base, base, "--rule-out 200%"), StartsWith("0 PASS"));
  EXPECT_THAT(Gate(steady_, SteadyLines("Parse", 200), "--rule-out 500%"), StartsWith("1 FAIL"));
  EXPECT_THAT(Gate(Lines("A", {1}), Lines("A", {1}), "--rule-out 500%"), StartsWith("3 "));
  EXPECT_THAT(Gate("cpu: a\n" + steady_, "cpu: b\n" + steady_, "--rule-out 50%"), StartsWith("3 "));
  const std::string undirected = steady_ + SteadyLines("Quality", 5, "score");
  EXPECT_THAT(Gate(undirected, undirected, "--rule-out 50%"),
              AllOf(StartsWith("3 "), HasSubstr("no unit can be judged in 1 benchmark")));
  // A rate that falls by 3% is a slowdown of 3.1%, and its interval adds 1.3%.
  for (const auto& [limit, start] : {std::pair("4%", "3 "), {"5%", "0 "}}) {
    EXPECT_THAT(Gate(SteadyLines("A", 100, "req/s"), SteadyLines("A", 97, "req/s"),
                     Concat("--rule-out ", limit)),
                StartsWith(start));
  }
  EXPECT_THAT(Gate(steady_, steady_, "--rule-out soon"), StartsWith("2 benchsieve: --rule-out: "));
}

TEST_F(GateDoubtTest, AFailureOnRunsMadeBackToBackPrintsTheLineThatConfirmsIt) {
  EXPECT_THAT(Gate(SteadyLines("A", 100), SteadyLines("A", 150)),
              AllOf(StartsWith("1 FAIL"), HasSubstr("so few benchmarks cannot show"),
                    HasSubstr("To confirm it:\n  benchsieve run --rev main --only A ")));
  std::string base, next;
  for (int round = 0; round < 10; ++round) {
    Append(base, "round: ", std::to_string(round), '\n', Lines("A", {100.0 + round % 3}));
    Append(next, "round: ", std::to_string(round), '\n', Lines("A", {150.0 + round % 2}));
  }
  EXPECT_THAT(Gate(base, next), AllOf(StartsWith("1 FAIL"), Not(HasSubstr("confirm"))));
}

TEST_F(GateDoubtTest, FlickeringBytesRaiseTheBarForSmallSamplesOnly) {
  const auto suite = [](double first, double second, size_t count) {
    return Lines("A", std::vector(count, first), "B/op") +
           Lines("B", std::vector(count, second), "B/op");
  };
  for (const size_t count : {1, 2}) {
    EXPECT_THAT(Gate(suite(1000, 1000, count), suite(1080, 960, count)), StartsWith("0 UNDECIDED"));
    EXPECT_THAT(Gate(suite(1000, 1000, count), suite(1130, 960, count)), StartsWith("1 "));
    EXPECT_THAT(Gate(suite(1000, 1000, count), suite(1080, 1000, count)), StartsWith("1 "));
    EXPECT_THAT(Gate(suite(1000, 1000, count), suite(1080, 500, count)), StartsWith("1 "));
  }
  EXPECT_THAT(Gate(suite(1000, 1000, 3), suite(1080, 960, 3)), StartsWith("1 "));
}

TEST_F(GateDoubtTest, OneMoreAllocationMustBringBytes) {
  const auto line = [](int bytes, int allocations) {
    return absl::StrFormat("BenchmarkA 1 %d B/op %d allocs/op\n", bytes, allocations);
  };
  EXPECT_THAT(Gate(line(500, 3), line(502, 4)), StartsWith("0 UNDECIDED"));
  EXPECT_THAT(Gate(line(502, 4), line(500, 3)),
              StartsWith("0 PASS: no regression found (2 unchanged)"));
  EXPECT_THAT(Gate(line(500, 3), line(516, 4)), StartsWith("1 "));
  EXPECT_THAT(Gate(line(100000, 1), line(100400, 2)), StartsWith("1 "));
  EXPECT_THAT(Gate(line(500, 3), line(500, 5)), StartsWith("1 "));
  EXPECT_THAT(Gate(line(0, 0), line(1, 1)), StartsWith("1 "));
}

TEST_F(GateDoubtTest, OneTickOfATimerProvesNothing) {
  for (const auto& [unit, tick] : {std::pair("ms/op", 1.0), {"ns/op", 1e6}, {"sec", 1e-3}}) {
    const auto ticks = [&, unit = unit, tick = tick](double count) {
      return Lines("A", std::vector(6, count * tick), unit);
    };
    EXPECT_THAT(Gate(ticks(5), ticks(6)),
                AllOf(StartsWith("0 UNDECIDED"), HasSubstr("timer's rounding")))
        << unit;
    EXPECT_THAT(Gate(ticks(0), ticks(1)), StartsWith("0 UNDECIDED")) << unit;
    EXPECT_THAT(Gate(ticks(5), ticks(9)), StartsWith("1 ")) << unit;
    EXPECT_THAT(Gate(ticks(0), ticks(4)), StartsWith("1 ")) << unit;
    EXPECT_THAT(Gate(ticks(5), ticks(5)), StartsWith("0 ")) << unit;
  }
  std::string base, next;
  for (const char* round : {"round: 1\n", "round: 2\n", "round: 3\n", "round: 4\n", "round: 5\n"}) {
    base += round + Lines("A", {5}, "ms/op");
    next += round + Lines("A", {6}, "ms/op");
  }
  EXPECT_THAT(Gate(base, next), StartsWith("0 UNDECIDED"));
  // Another benchmark of the unit shows that this timer's tick is 10.
  const std::string other = Lines("B", {300, 310, 300, 310, 300, 310});
  EXPECT_THAT(Gate(other + Lines("A", {50, 50, 50}), other + Lines("A", {60, 60, 60})),
              StartsWith("0 "));
  EXPECT_THAT(Gate(Lines("A", {100, 100, 100}), Lines("A", {200, 200, 200})), StartsWith("1 "));
}

TEST_F(GateDoubtTest, OnlyTheLatestCommitOfAHistoryIsTheBase) {
  const std::string old = "commit: a\n" + SteadyLines("A", 200) + SteadyLines("A", 200) +
                          SteadyLines("Removed", 1) + SteadyLines("Skipped", 10);
  const std::string latest = "commit: b\n" + SteadyLines("A", 100);
  const std::string next = "commit: c\n" + SteadyLines("A", 150) + SteadyLines("Skipped", 20);
  EXPECT_THAT(Gate(old + latest, next, "--missing fail"),
              AllOf(StartsWith("1 FAIL: 2 regressed\n"),
                    HasSubstr("base: holds 2 commits, and only the latest, b, is used")));
  EXPECT_THAT(Gate(old + latest, next, "--format markdown"),
              HasSubstr("#### Warnings\n\n- base: holds 2"));
  EXPECT_THAT(Gate(old + latest, next, "--ignore commit --filter .name:A"), StartsWith("0 "));
  EXPECT_THAT(Gate("date: 2026-02-01\n" + latest + "date: 2026-01-01\n" + old, next),
              HasSubstr("the latest, b, is"));
  EXPECT_THAT(Gate(latest, old + latest),
              AllOf(StartsWith("0 PASS: no regression found (1 unchanged)"),
                    HasSubstr("new: holds 2 commits")));
  const std::string two_projects =
      "pkg: x\ncommit: a\n" + steady_ + "pkg: y\ncommit: b\n" + steady_;
  EXPECT_THAT(Gate(two_projects, two_projects),
              AllOf(HasSubstr("(4 unchanged)"), Not(HasSubstr("holds"))));
}

TEST_F(GateDoubtTest, ARenameHidesNoRegression) {
  const auto renamed = [&](const std::string& from, const std::string& to, double time,
                           const std::string& flags = "") {
    return Gate(steady_ + SteadyLines(from, 100), steady_ + SteadyLines(to, time), flags);
  };
  for (const char* name : {"CheckoutCart", "Checkout2", "Purchase"}) {
    EXPECT_THAT(renamed("Checkout", name, 300),
                AllOf(StartsWith("0 UNDECIDED: a renamed benchmark may be slower"),
                      HasSubstr("Perhaps renamed\n  +200.00%"), HasSubstr("was Checkout\n"),
                      HasSubstr("  benchsieve gate --follow-renames base new\n")));
  }
  EXPECT_THAT(renamed("Old", "New", 100),
              AllOf(StartsWith("0 PASS"), HasSubstr("Perhaps renamed")));
  EXPECT_THAT(renamed("Old", "New", 300, "--rule-out 10%"), StartsWith("3 "));
  EXPECT_THAT(renamed("Old", "New", 300, json_), HasSubstr(R"("was":{"name":"Old","keys":{}})"));
  EXPECT_THAT(renamed("Old", "New", 300, "--follow-renames --missing fail"),
              StartsWith("1 FAIL: 1 regressed (2 unchanged)\n"));
  for (const auto& [from, to] : {std::pair("Sort/n=64", "Sort/n=128"), {"Hash1K", "Hash8K"}}) {
    EXPECT_THAT(renamed(from, to, 300), AllOf(StartsWith("0 PASS"), Not(HasSubstr("renamed"))));
  }
  EXPECT_THAT(Gate(SteadyLines("Old", 1) + steady_, steady_ + SteadyLines("Purchase", 9)),
              Not(HasSubstr("renamed")));
  const auto family = [](const std::string& name, double factor) {
    return SteadyLines(name + "/n=1", 10 * factor) + SteadyLines(name + "/n=9", 90 * factor);
  };
  EXPECT_THAT(Gate(family("Find", 1), family("FindAll", 2)),
              AllOf(StartsWith("2 "), HasSubstr("--follow-renames")));
  EXPECT_THAT(Gate(family("Find", 1), family("FindAll", 2), "--follow-renames"),
              AllOf(StartsWith("1 FAIL: 2 regressed\n"), HasSubstr("FindAll/n=9  was Find/n=9")));
}

TEST_F(GateDoubtTest, WhatCannotRuleOutMuchEarnsNoPass) {
  const std::string zero = Lines("A", {0, 0, 0}, "ms/op");
  EXPECT_THAT(Gate(zero, zero), AllOf(StartsWith("0 UNDECIDED"), HasSubstr("A time of zero")));
  EXPECT_THAT(Gate(steady_ + zero, steady_ + zero), HasSubstr("ruled out in 2 comparisons."));
  EXPECT_THAT(Gate(steady_ + zero, steady_ + zero, "--rule-out 10%"), StartsWith("3 "));
  const std::string hopeless = steady_ + Lines("A", {10, 100});
  EXPECT_THAT(Gate(hopeless, hopeless), StartsWith("0 UNDECIDED: too imprecise"));
  EXPECT_THAT(Gate(steady_ + SteadyLines("Gone", 1), steady_), Not(HasSubstr("every benchmark")));
  // A finely timed neighbour does not make whole milliseconds any finer.
  EXPECT_THAT(Gate(steady_ + Lines("A", {3e6, 3e6, 3e6}), steady_ + Lines("A", {4e6, 4e6, 4e6})),
              StartsWith("0 UNDECIDED"));
}

TEST_F(GateDoubtTest, DatesAreComparedAsTimes) {
  const std::string history = "commit: late\ndate: 2026-01-01T20:00:00-08:00\n" + steady_ +
                              "commit: early\ndate: 2026-01-02T09:00:00+09:00\n" + steady_;
  EXPECT_THAT(Gate(history, steady_), HasSubstr("the latest, late, is"));
}

TEST_F(GateDoubtTest, ARenameOfThousandsIsFoundToo) {
  std::string base = steady_, next = steady_;
  for (int i = 0; i < 1100; ++i) {
    const std::string letters = {static_cast<char>('a' + i % 26),
                                 static_cast<char>('a' + i / 26 % 26),
                                 static_cast<char>('a' + i / 676)};
    base += Lines("Find" + letters, {3}, "allocs/op");
    next += Lines("TheFind" + letters, {9}, "allocs/op");
  }
  EXPECT_THAT(Gate(base, next, "| head -1"), HasSubstr("UNDECIDED: a renamed benchmark"));
}

TEST_F(GateDoubtTest, ARowShowsTheLevelsOfItsEstimate) {
  // The medians fall from 100 to 90, but the best values rise.
  const std::string base = Lines("A", {25, 100, 100, 100, 100});
  EXPECT_THAT(Gate(base, Lines("A", {90, 90, 90, 90, 90})),
              AllOf(HasSubstr("+27.28%"), HasSubstr("70.71n → 90.00n")));
}

TEST_F(GateDoubtTest, AdviceNamesTheHarnessThatWroteTheResults) {
  const std::string gbench =
      R"({"context": {}, "benchmarks": [{"name": "A", "run_type": "iteration",
      "iterations": 1, "real_time": 5, "cpu_time": 5, "time_unit": "ns"}]})";
  EXPECT_THAT(Gate(gbench, gbench),
              AllOf(HasSubstr("--benchmark_repetitions=10"), HasSubstr("--suite gbench:PROGRAM"),
                    Not(HasSubstr("go test"))));
  const std::string libtest = "test a ... bench:  5 ns/iter (+/- 1)\n";
  EXPECT_THAT(Gate(libtest, libtest),
              AllOf(HasSubstr("ten times"), HasSubstr("cargo bench"), Not(HasSubstr("go test"))));
}

}  // namespace
}  // namespace benchsieve
