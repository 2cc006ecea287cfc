// What the gate decides: directions, matching, policy, and the ways to pass in silence.

#include "tests/support/cli.h"
#include "tests/support/samples.h"

namespace benchsieve {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

class GateTest : public CliTest {
 protected:
  // The exit status, then standard output and standard error.
  std::string Gate(const std::string& base, const std::string& next,
                   const std::string& flags = "") const {
    Write("base", base);
    Write("new", next);
    const CliResult outcome = Shell("benchsieve gate base new " + flags);
    return std::to_string(outcome.status) + ' ' + outcome.out + outcome.err;
  }

  std::string WithPolicy(const std::string& rules, const std::string& base,
                         const std::string& next) const {
    Write("p.yaml", "rules:\n" + rules);
    return Gate(base, next, "--policy p.yaml --missing fail");
  }

  const std::string fast_ = SteadyLines("A", 100);
  const std::string slow_ = SteadyLines("A", 130);
  const std::string other_ = SteadyLines("B", 100);
};

TEST_F(GateTest, VerdictsAndThresholds) {
  EXPECT_THAT(Gate(fast_, fast_),
              StartsWith("0 PASS: no regression found (1 unchanged)\nA slowdown of more than "
                         "1.3% is ruled out in every benchmark.\n"));
  EXPECT_THAT(Gate(fast_, slow_), StartsWith("1 FAIL: 1 regressed\n"));
  EXPECT_THAT(Gate(slow_, fast_), StartsWith("0 PASS: no regression found (1 improved)"));
  EXPECT_THAT(Gate(fast_, slow_, "--threshold 40"), StartsWith("0 "));
  EXPECT_THAT(Gate(fast_, slow_, "--threshold ns/op=40% --threshold 1%"), StartsWith("0 "));
  EXPECT_THAT(Gate(fast_, slow_, "--threshold B/op=40%"),
              AllOf(StartsWith("1 "), HasSubstr("no result has the unit B/op")));
  EXPECT_THAT(Gate(fast_, slow_, "--threshold 0.05"),
              HasSubstr("2 benchsieve: --threshold: \"0.05\" is ambiguous; write 5% or 0.05%"));
  EXPECT_THAT(Gate(fast_, slow_, "--false-alarms 0%"), StartsWith("2 "));
  EXPECT_THAT(Gate(fast_, slow_, "base"), StartsWith("2 benchsieve: gate takes two inputs, not 3"));
}

TEST_F(GateTest, ARiseHasAPlusAlsoBelowZero) {
  const auto offset = [](const std::string& value) {
    return "Unit ppm better=lower assume=exact\nBenchmarkA 1 " + value + " ppm\n";
  };
  EXPECT_THAT(Gate(offset("-100"), offset("-52")), AllOf(StartsWith("1 "), HasSubstr("+48.00%")));
  EXPECT_THAT(Gate(offset("-100"), offset("-150")), AllOf(StartsWith("0 "), HasSubstr("-50.00%")));
  EXPECT_THAT(Gate(offset("-100"), offset("5")), AllOf(StartsWith("1 "), HasSubstr("sign flips")));
}

TEST_F(GateTest, AFailureOfTheWholeRunHasNoNameInJson) {
  EXPECT_THAT(Gate(fast_, fast_ + "FAIL\texample.org/a\t0.1s\n", "--format json"),
              AllOf(StartsWith("1 "), testing::ContainsRegex("\"name\": ?null")));
}

TEST_F(GateTest, InconclusiveExitsWithThreeOnlyOnRequest) {
  const std::string suspect = SteadyLines("A", 105.5);
  EXPECT_THAT(Gate(fast_, suspect),
              StartsWith("0 UNDECIDED: a slowdown is not ruled out (1 suspect)"));
  EXPECT_THAT(Gate(fast_, suspect, "--fail-on suspect"), StartsWith("3 UNDECIDED: 1 suspect"));
  const std::string once = "BenchmarkA 1 900 ns/op\n";
  EXPECT_THAT(Gate(fast_, once, "--fail-on suspect"),
              AllOf(StartsWith("0 "), HasSubstr("a slowdown of any size is not ruled out"),
                    HasSubstr("take about 8 repetitions"), HasSubstr("-count=10")));
  EXPECT_THAT(Gate(fast_, once, "--strict"), StartsWith("3 UNDECIDED: 1 inconclusive"));
}

TEST_F(GateTest, ExactUnitsNeedOneSample) {
  EXPECT_THAT(Gate("BenchmarkA 1 0 allocs/op\n", "BenchmarkA 1 1 allocs/op\n"),
              AllOf(StartsWith("1 "), HasSubstr("from 0 exact")));
  EXPECT_THAT(
      Gate("Unit size-B assume=exact\nBenchmarkA 1 100 size-B\n", "BenchmarkA 1 110 size-B\n"),
      StartsWith("1 "));
  EXPECT_THAT(Gate("Unit gain better=higher\nBenchmarkA 1 -1 gain\n", "BenchmarkA 1 -2 gain\n"),
              StartsWith("1 "));
}

TEST_F(GateTest, DirectionComesFromTheUnitUnlessALineSaysOtherwise) {
  const auto rise = [&](const std::string& unit, const std::string& line = "",
                        const std::string& flags = "") {
    return Gate(SteadyLines("A", 100, unit), line + SteadyLines("A", 130, unit), flags);
  };
  for (const char* unit : {"ms", "peak-B", "misses/op"})
    EXPECT_THAT(rise(unit), StartsWith("1 ")) << unit;
  EXPECT_THAT(rise("req/s"), AllOf(StartsWith("0 "), HasSubstr("Improved\n  +30.00%")));
  EXPECT_THAT(Gate(SteadyLines("A", 130, "req/s"), SteadyLines("A", 100, "req/s")),
              HasSubstr("Regressed\n  -23.08% [-24."));
  EXPECT_THAT(rise("errors/s", "Unit errors/s better=lower\n"), StartsWith("1 "));
  EXPECT_THAT(rise("hits/op", "Unit hits/op better=higher\n"), StartsWith("0 "));
  EXPECT_THAT(rise("score"),
              AllOf(StartsWith("0 UNDECIDED: nothing was compared (1 unit not judged)"),
                    HasSubstr("\"Unit score better=lower\"")));
  EXPECT_THAT(rise("score", "", "--strict"), StartsWith("3 "));
}

TEST_F(GateTest, ARateThatMirrorsTheTimeIsReportedOnce) {
  const auto both = [](double time, double bytes) {
    std::string lines;
    for (int i = 0; i < 10; ++i) {
      const double ns = time + i % 3;
      absl::StrAppendFormat(&lines, "BenchmarkA 1 %g ns/op %.2f MB/s\n", ns, bytes * 1e3 / ns);
    }
    return lines;
  };
  EXPECT_THAT(Gate(both(100, 64), both(130, 64)),
              AllOf(StartsWith("1 FAIL: 1 regressed\n"), Not(HasSubstr("B/s"))));
  EXPECT_THAT(Gate(both(100, 64), both(100, 32)),
              AllOf(StartsWith("1 FAIL: 1 regressed (1 unchanged)"), HasSubstr("B/s")));
  EXPECT_THAT(
      WithPolicy("- {match: '.unit:ns/op', action: ignore}\n", both(100, 64), both(130, 64)),
      AllOf(StartsWith("1 "), HasSubstr("B/s")));
}

TEST_F(GateTest, ARoundCountsOnceAndOnlyIfBothSidesHaveIt) {
  std::string base, next, shifted;
  for (int round = 1; round <= 10; ++round) {
    const std::string mark = "round: " + std::to_string(round) + '\n';
    base += mark + SteadyLines("A", 100 + 10 * round, "ns/op", 3);
    next += mark + SteadyLines("A", 120 + 12 * round, "ns/op", 3) + SteadyLines("A", 1, "ns/op", 1);
    shifted += "round: 10" + std::to_string(round) + '\n' + fast_;
  }
  next += "round: 11\n" + fast_;
  EXPECT_THAT(Gate(base, next, "--format json | tr -d ' \\n'"),
              AllOf(HasSubstr(R"("verdict":"regressed")"), HasSubstr(R"("new":{"n":10,)"),
                    HasSubstr("only one side has")));
  EXPECT_THAT(Gate(base, shifted), HasSubstr("no round in common"));
}

TEST_F(GateTest, AKeyThatChangesWithTheRoundSplitsNothing) {
  const auto rounds = [](const std::string& mark, int time) {
    std::string lines;
    for (int i = 0; i < 10; ++i)
      absl::StrAppendFormat(&lines, "%s: %d\nseed: %d\nBenchmarkA 1 %d ns/op\n", mark, i, i,
                            time + i % 2);
    return lines;
  };
  EXPECT_THAT(Gate(rounds("round", 100), rounds("round", 200)),
              StartsWith("1 FAIL: 1 regressed\n"));
  EXPECT_THAT(Gate(rounds("seed", 100), rounds("seed", 200)),
              HasSubstr("or pool them with --ignore seed"));
}

TEST_F(GateTest, WarnsOfSettingsThatWouldHideASlowdown) {
  EXPECT_THAT(Gate(fast_, "Unit ns/op better=higher\n" + slow_),
              HasSubstr("a longer time counts as an improvement"));
  EXPECT_THAT(WithPolicy("- {match: '*', limit: 50 ns}\n", fast_, fast_), StartsWith("1 "));
  EXPECT_THAT(WithPolicy("- {match: '*', limit: 0 alloc/op}\n", fast_, fast_),
              HasSubstr("matches nothing in the unit of its limit, alloc/op"));
  EXPECT_THAT(Gate(fast_, SteadyLines("A", 108.5), "--threshold 8"),
              HasSubstr("--harness COMMAND --threshold 8%\n"));
}

TEST_F(GateTest, AFailureInNewFailsWhateverElseThereIs) {
  for (const char* failure :
       {"--- FAIL: BenchmarkB\n", "panic: boom\n", "fatal error: concurrent map writes\n",
        "BenchmarkB-8 \tSIGSEGV: segmentation violation\n", "FAIL\n",
        "FAIL\tpkg [build failed]\n"}) {
    EXPECT_THAT(Gate(fast_, fast_ + failure),
                AllOf(StartsWith("1 FAIL: 1 failed"), HasSubstr("new:11: ")));
    EXPECT_THAT(Gate(fast_, failure, "--filter .name:A"), StartsWith("1 FAIL: 1 failed"));
    EXPECT_THAT(Gate(fast_ + failure, fast_), StartsWith("0 "));
  }
  EXPECT_THAT(Gate(fast_, fast_ + "--- SKIP: BenchmarkB\n"), StartsWith("0 "));
}

TEST_F(GateTest, NothingToCompareIsAnErrorWithItsCause) {
  EXPECT_THAT(Gate("", fast_), AllOf(StartsWith("2 benchsieve: base: no benchmark results"),
                                     HasSubstr("--allow-empty-base")));
  EXPECT_THAT(Gate("", fast_, "--allow-empty-base"),
              AllOf(StartsWith("0 "), HasSubstr("The base is empty")));
  EXPECT_THAT(Gate("", "", "--allow-empty-base"),
              AllOf(StartsWith("2 "), HasSubstr("benchsieve: new: no benchmark results")));
  EXPECT_THAT(
      Gate(fast_, other_, "--allow-empty-base"),
      StartsWith("2 benchsieve: base and new have nothing in common: one has A and the other B."));
  EXPECT_THAT(Gate(fast_, SteadyLines("A", 1, "ms/op")),
              HasSubstr("A is in sec/op in one and in ms/op in the other"));
  EXPECT_THAT(Gate(fast_, fast_, "--filter .name:Z"),
              StartsWith("2 benchsieve: new: no result is left"));
}

TEST_F(GateTest, NewAndGoneAreListed) {
  EXPECT_THAT(Gate(fast_, fast_ + other_, "--missing fail"),
              AllOf(StartsWith("0 "), HasSubstr("New\n  - B\n")));
  EXPECT_THAT(Gate(fast_ + other_, fast_), AllOf(StartsWith("0 "), HasSubstr("Gone\n  - B\n")));
  EXPECT_THAT(Gate(fast_ + other_, fast_, "--missing fail"), StartsWith("1 FAIL: 1 gone"));
  EXPECT_THAT(Gate(fast_ + "BenchmarkA 1 1 B/op\n", fast_),
              HasSubstr("Gone\n  - A  only its B/op\n"));
}

TEST_F(GateTest, KeysThatOnlyTellTheSidesApartAreShown) {
  EXPECT_THAT(Gate("commit: a1\nnote: x\npkg: m\n" + fast_, "commit: b2\npkg: m/v2\n" + slow_),
              AllOf(StartsWith("1 "),
                    HasSubstr("  - commit: a1 → b2\n  - note: x → (none)\n  - pkg: m → m/v2\n")));
  EXPECT_THAT(
      Gate("run: 1\n" + fast_ + "run: 2\n" + fast_, "run: 3\n" + slow_ + "run: 4\n" + slow_),
      StartsWith("1 FAIL: 1 regressed\n"));
  EXPECT_THAT(Gate(other_ + fast_, other_ + "note: late\n" + slow_),
              StartsWith("1 FAIL: 1 regressed (1 unchanged)"));
}

TEST_F(GateTest, KeysThatTellBenchmarksApartKeepThemApart) {
  for (const std::string key : {"pkg", "mode"}) {
    const auto two = [&](const std::string& x, const std::string& y) {
      return absl::StrFormat("%s: x\n%s%s: y\n%s", key, x, key, y);
    };
    EXPECT_THAT(
        Gate(two(fast_, slow_), two(slow_, fast_)),
        AllOf(StartsWith("1 FAIL: 1 regressed (1 improved)"), HasSubstr("A (" + key + ": x)")));
    EXPECT_THAT(Gate(two(fast_, slow_), two(slow_, fast_), "--ignore " + key), StartsWith("0 "));
  }
  EXPECT_THAT(
      Gate("pkg: x\n" + fast_ + other_, "pkg: x\n" + other_ + "pkg: y\n" + slow_),
      StartsWith("0 UNDECIDED: a renamed benchmark may be slower (1 unchanged, 1 new, 1 gone)"));
  EXPECT_THAT(Gate("pkg: a\n" + fast_ + "pkg: b\n" + fast_, "pkg: c\n" + fast_),
              AllOf(StartsWith("2 "), HasSubstr("--ignore pkg")));
}

TEST_F(GateTest, AnotherMachineLeavesOnlyExactUnits) {
  const auto run = [](const std::string& cpu, const std::string& name, double time,
                      int allocations) {
    return absl::StrFormat("cpu: %s\n%sBenchmark%s 1 %d allocs/op\n", cpu, SteadyLines(name, time),
                           name, allocations);
  };
  const std::string base = run("one", "A/size-64-8", 100, 1);
  for (const auto& [cpu, name] :
       {std::pair("two", "A/size-64-8"), {"one", "A/size-64-4"}, {"one", "A/size-64"}}) {
    EXPECT_THAT(Gate(base, run(cpu, name, 130, 1)),
                AllOf(StartsWith("0 UNDECIDED: timings from different machines are not judged (1 "
                                 "inconclusive, 1 unchanged)\nThe "
                                 "two sides ran on different machines"),
                      HasSubstr(" → ")));
    EXPECT_THAT(Gate(base, run(cpu, name, 100, 2)),
                StartsWith("1 FAIL: 1 regressed (1 inconclusive)"));
    EXPECT_THAT(Gate(base, run(cpu, name, 130, 1), "--same-machine"), StartsWith("1 "));
  }
  const std::string& rest = fast_;
  EXPECT_THAT(Gate(rest + SteadyLines("Size-64", 1), rest + SteadyLines("Size-128", 2)),
              HasSubstr("1 new, 1 gone"));
}

TEST_F(GateTest, AnUnsteadyMachineIsTheFirstThingInTheSummary) {
  std::string base, next;
  for (const auto& [name, time] : {std::pair("A", 130), {"B", 75}, {"C", 120}}) {
    base += SteadyLines(name, 100) + SteadyLines(name, 160, "ns/op", 3);
    next += SteadyLines(name, time);
  }
  EXPECT_THAT(Gate(base, next),
              AllOf(StartsWith("0 UNDECIDED: a slowdown is not ruled out (2 suspect, 1 "
                               "inconclusive)\nThe machine was unsteady"),
                    HasSubstr("round: 1"), HasSubstr("A slowdown of up to 2")));
}

TEST_F(GateTest, TheLastMatchingRuleWins) {
  const std::string lenient = "- {match: '*', threshold: 50%}\n";
  const std::string tolerant = "- {match: .name:A, action: warn, reason: known}\n";
  EXPECT_THAT(WithPolicy(lenient, fast_, slow_), StartsWith("0 "));
  EXPECT_THAT(WithPolicy(lenient + tolerant, fast_ + other_, slow_ + other_),
              AllOf(StartsWith("0 PASS: nothing fails the gate (1 regressed but tolerated"),
                    HasSubstr("A  known\n"), Not(HasSubstr("p.yaml"))));
  EXPECT_THAT(WithPolicy(tolerant + "- match: '*'\n", fast_, slow_),
              AllOf(StartsWith("1 "), HasSubstr("p.yaml:2: this rule never applies")));
  EXPECT_THAT(WithPolicy("- {match: .name:Z, action: ignore}\n", fast_, slow_),
              AllOf(StartsWith("1 "), HasSubstr("p.yaml:2: this rule matches nothing")));
  EXPECT_THAT(WithPolicy("- {match: '*', better: higher}\n- match: '*'\n", slow_, fast_),
              StartsWith("1 "));
  EXPECT_THAT(WithPolicy("- {match: .name:B, action: ignore}\n", fast_ + other_, fast_),
              StartsWith("0 "));
  EXPECT_THAT(
      WithPolicy("- {match: '*', action: ignore}\n", fast_, fast_ + "--- FAIL: BenchmarkA\n"),
      StartsWith("1 "));
}

TEST_F(GateTest, RulesLapse) {
  EXPECT_THAT(WithPolicy("- {match: '*', action: ignore, expires: 2999-01-01}\n", fast_, slow_),
              HasSubstr("0 UNDECIDED: nothing was compared (1 ignored)"));
  EXPECT_THAT(WithPolicy("- {match: '*', action: ignore, expires: 2020-02-29}\n", fast_, slow_),
              AllOf(StartsWith("1 "), HasSubstr("p.yaml:2: this rule lapsed on 2020-02-29")));
}

TEST_F(GateTest, LimitsHoldWithoutABase) {
  EXPECT_THAT(
      WithPolicy("- {match: .name:B, limit: 99ns}\n", fast_, fast_ + other_),
      AllOf(StartsWith("1 FAIL: 1 beyond a limit"), HasSubstr("100.0n > 99.00n sec/op  B")));
  EXPECT_THAT(WithPolicy("- {match: '*', limit: 1e-7 sec/op}\n", fast_, fast_), StartsWith("0 "));
  const std::string rate = SteadyLines("A", 100, "MB/s");
  EXPECT_THAT(WithPolicy("- {match: '*', limit: 101 MB/s}\n", rate, rate), StartsWith("1 "));
  EXPECT_THAT(WithPolicy("- {match: '*', limit: 99 MB/s}\n", rate, rate), StartsWith("0 "));
  EXPECT_THAT(WithPolicy("- {match: .unit:ns/op, limit: 99}\n", fast_, fast_),
              HasSubstr("2 benchsieve: p.yaml:2: the limit could be in ns/op or in sec/op"));
}

TEST_F(GateTest, ALimitMayBeInAnyMultipleOfItsUnit) {
  EXPECT_THAT(WithPolicy("- {match: '*', limit: 0.09 us/op}\n", fast_, fast_), StartsWith("1 "));
  EXPECT_THAT(WithPolicy("- {match: '*', limit: 0.11 us/op}\n", fast_, fast_), StartsWith("0 "));
  const std::string slow = SteadyLines("A", 100, "ms/op");
  EXPECT_THAT(WithPolicy("- {match: '*', limit: 90ms}\n", slow, slow), StartsWith("1 "));
  EXPECT_THAT(WithPolicy("- {match: '*', limit: 1s}\n", slow, slow), StartsWith("0 "));
}

TEST_F(GateTest, ALimitIsNotLostInSilence) {
  const std::string limit = "- {match: '*', limit: 50ns}\n";
  const std::string both = fast_ + other_;
  EXPECT_THAT(WithPolicy(limit + "- {match: .name:A, threshold: 9%}\n", both, both),
              HasSubstr("p.yaml:2: this limit does not hold where the rule of line 3 applies"));
  EXPECT_THAT(WithPolicy(limit + "- {match: .name:A, action: ignore}\n", both, both),
              Not(HasSubstr("does not hold")));
}

TEST_F(GateTest, AZeroMakesNoTimeOrRateExact) {
  EXPECT_THAT(Gate("BenchmarkA 1 0 sys-sec/op\n", "BenchmarkA 1 0.01 sys-sec/op\n"),
              AllOf(StartsWith("0 "), HasSubstr("1 inconclusive")));
  EXPECT_THAT(Gate("BenchmarkA 1 0 misses/op\n", "BenchmarkA 1 1 misses/op\n"), StartsWith("1 "));
  const std::string stalled = SteadyLines("A", 1000, "MB/s") + "BenchmarkA 1 0 MB/s\n";
  EXPECT_THAT(Gate(stalled, SteadyLines("A", 500, "MB/s")), StartsWith("1 "));
  EXPECT_THAT(Gate(SteadyLines("A", 1000, "MB/s"), stalled), HasSubstr("(1 unchanged)"));
  EXPECT_THAT(Gate(SteadyLines("A", 1000, "MB/s"), SteadyLines("A", 0, "MB/s")), StartsWith("1 "));
}

TEST_F(GateTest, ABadPolicyNamesLineAndCause) {
  const std::pair<const char*, const char*> cases[] = {
      {"- match: '*'\n  treshold: 5%\n",
       "p.yaml:3: unknown key \"treshold\"; did you mean threshold?"},
      {"- action: warn\n", "p.yaml:2: the rule needs a query"},
      {"- match: goos\n", "p.yaml:2: match: syntax error"},
      {"- {match: '*', action: skip}\n", "action: \"skip\" is not fail, warn or ignore"},
      {"- {match: '*', better: up}\n", "is not lower or higher"},
      {"- {match: '*', threshold: [1]}\n", "threshold: expected text, not a list"},
      {"- {match: '*', limit: 5}\n", "give the number a unit"},
      {"- {match: '*', limit: soon}\n", "neither a number and a unit"},
      {"- {match: '*', expires: 2025-02-30}\n", "is no date"},
      {"- text\n", "a rule is a map"},
      {"  match: '*'\n", "p.yaml:1: expected \"rules:\" and a list"},
      {"rule: []\n", "did you mean rules?"}};
  for (const auto& [rules, message] : cases) {
    EXPECT_THAT(WithPolicy(rules, fast_, fast_), AllOf(StartsWith("2 "), HasSubstr(message)));
  }
}

}  // namespace
}  // namespace benchsieve
