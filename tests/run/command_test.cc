// `benchsieve run`, from outside. No test here depends on how long anything takes.

#include "tests/support/cli.h"
#include "text/strings.h"

namespace benchsieve {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

class RunTest : public CliTest {
 protected:
  // The exit status, then standard output and standard error.
  std::string Try(const std::string& line) const {
    const CliResult outcome = Shell(line);
    return Concat(std::to_string(outcome.status), ' ', outcome.out, outcome.err);
  }

  std::string Experiment(const std::string& yaml, const std::string& flags = "") const {
    Write("e.yaml", yaml);
    return Try("rm -rf out; benchsieve run -f e.yaml -o out " + flags);
  }

  std::string Results(const std::string& file = "results") const {
    return Shell("grep ^Benchmark out/" + file + ".txt | sort").out;
  }

  // A harness of two benchmarks in a repository, where the branch is 50% slower in one.
  void MakeRepository() const {
    Write(
        "a 'repo'/sub/bench",
        "echo \"$1\" >> \"$LOG\"; printf 'BenchmarkA 1 %s ns/op\\nBenchmarkB 1 700 ns/op\\n' $(cat "
        "time)\n");
    ASSERT_EQ(
        Shell(
            R"(cd "a 'repo'"; git() { command git -c user.name=t -c user.email=t@example.org "$@"; }
                       git init -qb "it's" && echo 100 > sub/time && git add . && git commit -qm base &&
                       git switch -qc change && echo 150 > sub/time)")
            .status,
        0);
  }

  static constexpr char kInRepository[] = R"(export LOG=$PWD/log; cd "a 'repo'/sub"; )";
  // Waits until no process has this in its command line, and fails if one stays.
  static constexpr char kGone[] =
      R"sh(gone() { for i in $(seq 100); do grep -qsa "$1" /proc/[0-9]*/cmdline || return 0; sleep 0.1; done; return 1; }; )sh";
};

TEST_F(RunTest, ACommandThatFailsAtOnceGetsItsCauseAndNoTables) {
  EXPECT_THAT(Try("benchsieve run -o out true 'exit 3'"),
              AllOf(StartsWith("1 "), HasSubstr("- Command  `exit 3` exited with status 3\n"),
                    Not(HasSubstr("--- FAIL")), Not(HasSubstr("sec/op"))));
}

TEST_F(RunTest, TimesCommandsAndKeepsTheirSamples) {
  EXPECT_THAT(Try("benchsieve run --rounds 3 --threshold 100000% -n x/y -n X_y --name 'my sort-1' "
                  "true 'true  b'"),
              AllOf(StartsWith("0 "), HasSubstr("My_sort_1 "), HasSubstr("peak-RSS-bytes"),
                    HasSubstr("Verdict on X_y, against x/y\nPASS")));
  EXPECT_THAT(
      folder().Read(".benchsieve/1/x_y.txt"),
      ContainsRegex("# samples\nround: 1\nBenchmarkMy_sort_1 1 [1-9][0-9]* ns/op [0-9]+ user-ns/op "
                    "[0-9]+ sys-ns/op [1-9][0-9]* peak-RSS-bytes\n# done round=1 point=0\n"));
  EXPECT_THAT(folder().Read(".benchsieve/1/X_y_.txt"), HasSubstr("# done round=3"));
  EXPECT_THAT(Try("benchsieve run -o .benchsieve/1 true"),
              AllOf(StartsWith("2 "), HasSubstr("--resume")));
  EXPECT_EQ(Shell("benchsieve run -o - --rounds 4 --threshold 100000% true true | benchsieve -col "
                  "variant - | grep -c 'n=4'")
                .out,
            "4\n");
}

TEST_F(RunTest, StepsComeInOrderAndRoundsAreShuffledByTheSeed) {
  const std::string steps =
      "range: {n: [1, 2]}\nvariants: {a: {v: a}, b: {v: b}}\nvars: {say: 'echo -n'}\nrounds: "
      "n\nwarmup: 0\n"
      "calls: [{command: '{{say}} {{v}}{{n}}{{round}} >> log'}]\n";
  Experiment(steps +
                 "build: 'echo -n B{{v}} >> log'\nprepare: echo -n '(' >> log\ncleanup: echo -n "
                 "')' >> log\n",
             "--no-shuffle --warmup 1");
  EXPECT_EQ(folder().Read("log"), "BaBb(a10)(a11)(b10)(b11)(a20)(a21)(b20)(b21)(a22)(b22)");
  const auto order = [&](const std::string& seed) {
    Write("log", "");
    Experiment(steps, "--rounds 6 --seed " + seed);
    return folder().Read("log");
  };
  EXPECT_EQ(order("1"), order("1"));
  EXPECT_NE(order("1"), order("2"));
}

TEST_F(RunTest, CheckExpandsRangesAndRunsNothing) {
  EXPECT_EQ(Experiment("range: {n: '4:*2:8', m: 'n:-4:1', v: ['3.10']}\nvars: {half: n / 2, file: "
                       "a b.txt}\nrounds: max(1, 16 // n)\n"
                       "sum: {j: '0:0.1:if(n == 4, 0.3, 0)'}\ncalls: [{command: 'x {{half}} "
                       "{{log2(m)}} {{v}} {{j}} {{quote(file)}}'}]\n",
                       "--check; ls out"),
            "2 Command/n=4/m=4/v=3.10, 4 rounds\n  x 2 2 3.10 0 'a b.txt'\n  x 2 2 3.10 0.1 'a "
            "b.txt'\n  x 2 2 3.10 0.2 'a b.txt'\n  x 2 2 3.10 0.3 'a b.txt'\n"
            "Command/n=8/m=8/v=3.10, 2 rounds\n  x 4 3 3.10 0 'a b.txt'\nCommand/n=8/m=4/v=3.10, 2 "
            "rounds\n  x 4 2 3.10 0 'a b.txt'\n"
            "ls: cannot access 'out': No such file or directory\n");
}

TEST_F(RunTest, ABadExperimentIsRefusedBeforeAnythingRuns) {
  const std::pair<const char*, const char*> cases[] = {
      {"ronds: 3", "e.yaml:3: unknown key \"ronds\"; did you mean rounds?"},
      {"prepare: 'x {{sise}}'\nrange: {size: [1, 2]}",
       "e.yaml:3: prepare: unknown variable \"sise\"; did you mean size? (in Command/size=1)"},
      {"range: {n: '1:0:5'}", "e.yaml:3: range.n: this range never reaches its end"},
      {"range: {n: '5:1'}", "this range is empty"},
      {"range: {n: '1:1e12'}", "more than 100000 values"},
      {"range: {n: [a b, a_b]}", "two values give the name /n=a_b"},
      {"range: {round: [1]}", "benchsieve's own"},
      {"rounds: 1 +", "e.yaml:3: rounds: syntax error"},
      {"threads: 100000", "is not a whole number from 1 to"},
      {"budget: 5", "expected a duration such as 90s"},
      {"counters: [page-fault]", "did you mean page-faults?"},
      {"metrics: {x: flops / ns}", "metrics.x: unknown variable \"flops\""},
      {"parallel: [rounds]", "is not sum or calls"},
      {"variants: {a: {rev: nowhere}, b: {}}", "e.yaml:3: variants.a: `git rev-parse"}};
  for (const auto& [lines, message] : cases) {
    EXPECT_THAT(Experiment(Concat("calls: [{command: touch ran}]\nbuild: touch ran\n", lines)),
                AllOf(StartsWith("2 "), HasSubstr(message)));
  }
  EXPECT_THAT(Experiment("calls: [{command: a}, {harness: b}]"), HasSubstr("of one kind"));
  EXPECT_THAT(Refusal({"run"}), HasSubstr("nothing to measure"));
  EXPECT_EQ(Shell("test -e ran").status, 1);
}

TEST_F(RunTest, SumsCallsAndMetricsAddUp) {
  const std::string sum =
      "rounds: 1\nsum: {j: '1:3'}\nmetrics: {twice: {value: 2 * flops, better: higher}}\n"
      "calls: [{command: /bin/true, flops: j}, {command: 'false', ok_exit: [1], flops: 10}]\n";
  Experiment(sum);
  EXPECT_EQ(Shell("awk '/^Bench/ {print $1, $11, $15; ns += /call/ ? -$3 : $3} END {print (ns < 9 "
                  "&& ns > -9)}' out/results.txt")
                .out,
            "BenchmarkCommand 36 72\nBenchmarkCommand/call=1_true 6 "
            "12\nBenchmarkCommand/call=2_false 30 60\n1\n");
  EXPECT_THAT(folder().Read("out/results.txt"), HasSubstr("Unit twice better=higher\n"));
  Experiment(sum + "parallel: [sum, calls]\n");
  EXPECT_THAT(Results(), AllOf(HasSubstr(" 36 flop/op"), Not(HasSubstr("call="))));

  Experiment(
      "rounds: 1\nrange: {n: [5]}\nsum: {j: '1:3'}\nthreads: 1\nenv: {K: '{{n}}'}\n"
      "calls: [{harness: 'echo BenchmarkA-8 1 $((K * {{j}} * OMP_NUM_THREADS)) ns/op 9 MB/s'}]\n");
  EXPECT_EQ(Results(), "BenchmarkA/n=5-8 1 30 ns/op\n");
}

TEST_F(RunTest, ParallelCallsOverlap) {
  if (Shell("test $(nproc) -gt 1").status != 0) GTEST_SKIP() << "needs two CPUs";
  // Each end of the pipe waits for the other.
  EXPECT_THAT(Experiment("rounds: 1\ntimeout: 60s\nbuild: mkfifo pipe\nparallel: calls\ncalls: "
                         "[{command: cat pipe}, {command: echo > pipe}]\n"),
              StartsWith("0 "));
}

TEST_F(RunTest, ACounterIsCountedOrMissingButNeverZero) {
  const std::string outcome = Try(
      "benchsieve run -n results -o out --rounds 1 --counters 'page-faults?,instructions?' true");
  for (const std::string counter : {"page-faults", "instructions"}) {
    if (outcome.find("counter " + counter + " is not available") == std::string::npos) {
      EXPECT_THAT(Results(), ContainsRegex(" [1-9][0-9]* " + counter + "/op"));
    } else {
      EXPECT_THAT(Results(), Not(HasSubstr(counter)));
      EXPECT_THAT(Refusal({"run", "--counters", counter, "true"}),
                  HasSubstr(counter + "? to go on"));
    }
  }
}

TEST_F(RunTest, AFailureIsShownWithItsOutputAndIsNoSample) {
  const std::pair<const char*, const char*> cases[] = {
      {"'seq 30 >&2; exit 3'", "exited with status 3\n  | 11\n"},
      {"'kill -SEGV $$'", "was killed by SIGSEGV"},
      {"./absent", "./absent: cannot run: No such file"},
      {"--timeout 200ms 'trap \"\" TERM; sleep 9871 & wait'", "timed out"},
      {"--harness 'echo hello'", "printed no result in a known format\n  | hello"},
      {"--harness 'echo BenchmarkA 1 1 u; echo --- FAIL: BenchmarkB'", "reports a failure"}};
  for (const auto& [flags, message] : cases) {
    EXPECT_THAT(Try(Concat("rm -rf out; benchsieve run -o out ", flags)),
                AllOf(StartsWith("1 "), HasSubstr(message)));
    EXPECT_THAT(folder().Read("out/errors.log"), HasSubstr(message));
    EXPECT_EQ(Results(), "");
    EXPECT_EQ(Run({"gate", "testdata/old.txt", "out/a.txt"}).status, 1);
  }
  EXPECT_EQ(Shell(Concat(kGone, "gone 'sleep.987[1]'")).status, 0);
  EXPECT_THAT(
      Try("benchsieve run --build 'echo why; false' true"),
      AllOf(StartsWith("2 "), HasSubstr("build: `echo why; false` exited with status 1\n  | why")));
}

TEST_F(RunTest, AFailureOfEitherVariantIsInTheReport) {
  for (const std::string commands : {"true false", "false true"}) {
    EXPECT_THAT(Try("benchsieve run --format json --threshold 9 " + commands),
                AllOf(StartsWith("1 {"), HasSubstr("\"headline\": \"1 failed"),
                      ContainsRegex("--resume [^ ]+ --threshold 9%")));
  }
  EXPECT_THAT(Refusal({"run", "--strict", "true"}), HasSubstr("one variant gives no verdict"));
}

TEST_F(RunTest, ARevisionDoesNotSeeTheUsersGoWorkspace) {
  MakeRepository();
  Shell(Concat(kInRepository,
               "touch ../go.work; benchsieve run --rev HEAD --rounds 1 --warmup 0 --no-shuffle "
               "'echo \"${GOWORK:-on}\" >> \"$LOG\"'"));
  EXPECT_EQ(folder().Read("log"), "off\non\n");
}

TEST_F(RunTest, KeepGoingLeavesOnePointAndResumeTriesItAgain) {
  EXPECT_THAT(Try("benchsieve run -o out --keep-going --rounds 2 --range n=1,2 --harness 'test "
                  "{{n}} = 1 -o -e mended && echo BenchmarkA 1 1 u'"),
              StartsWith("1 "));
  EXPECT_EQ(Results("a"), "BenchmarkA/n=1 1 1 u\nBenchmarkA/n=1 1 1 u\n");
  EXPECT_THAT(
      Try("touch mended; benchsieve run --resume out; grep -c -e FAIL -e ^Benchmark out/a.txt"),
      AllOf(StartsWith("0 "), HasSubstr("\n4\n")));
  EXPECT_THAT(Refusal({"run", "--resume", "out", "true"}), HasSubstr("only --rounds"));
  EXPECT_THAT(Try("sed -i 's/^  cpu:.*/  cpu: other/' out/experiment.yaml; benchsieve run --resume "
                  "out --rounds 3"),
              AllOf(StartsWith("2 "), HasSubstr("began on the cpu \"other\"")));
}

TEST_F(RunTest, EachSampleIsThereOnceAfterKillsAtRandomMoments) {
  Write("e.yaml",
        "range: {n: '1:4'}\nvariants: {a: {}, b: {}}\nrounds: 12\ncalls: [{harness: 'sleep 0.005; "
        "echo BenchmarkA 1 {{round}} u'}]\n");
  const CliResult outcome = Shell(R"(RANDOM=1; kills=0
      until start="-f e.yaml -o out"; test -e out/experiment.yaml && start="--resume out"
            timeout --preserve-status --foreground -s KILL $(printf 0.%03d $((1 + RANDOM % 60 + 4 * kills))) benchsieve run $start >/dev/null
      do
        test $? = 137 || exit 1
        kills=$((kills + 1))
        test -e out/a.txt && printf 'round: 1\nBenchmarkA/n=1 1 99' >> out/a.txt
      done
      test $kills -ge 3)");
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  const std::string expected =
      Shell("for n in 1 2 3 4; do seq -f \"BenchmarkA/n=$n 1 %g u\" 12; done | sort").out;
  EXPECT_EQ(Results("a"), expected);
  EXPECT_EQ(Results("b"), expected);
}

TEST_F(RunTest, ShardsTogetherAreTheWholeExperiment) {
  const std::string yaml =
      "range: {n: '1:5'}\nrounds: 2\ncalls: [{harness: 'echo BenchmarkA 1 {{n * round}} u; echo >> "
      "log'}]\n";
  Experiment(yaml);
  const std::string whole = Results();
  Write("log", "");
  EXPECT_THAT(Experiment(yaml,
                         "--shard 0/3 && benchsieve run -f e.yaml -o out --shard 1/3 && benchsieve "
                         "run --resume out --shard 2/3 && benchsieve run --resume out"),
              StartsWith("0 "));
  EXPECT_EQ(Results(), whole);
  EXPECT_EQ(folder().Read("log").size(), 10);
  EXPECT_THAT(Try("benchsieve run -o out --shard 0/3 true"),
              HasSubstr("holds an experiment already"));
}

TEST_F(RunTest, RevisionsRunInWorktreesAndTheCheckoutStaysAsItIs) {
  MakeRepository();
  EXPECT_THAT(
      Try(Concat(kInRepository, "benchsieve run --rev \"it's\" --harness 'sh bench {{filter}}'")),
      AllOf(StartsWith("1 "),
            HasSubstr("Verdict on working-tree, against it's\nFAIL: 1 regressed (1 unchanged)")));
  EXPECT_EQ(Shell(Concat(kInRepository,
                         "git status --short --branch; git worktree list | wc -l; ls -A "
                         ".benchsieve/1 | grep -c work; wc -l < \"$LOG\""))
                .out,
            "## change\n M time\n1\n1\n20\n");
  EXPECT_THAT(Try(Concat(kInRepository, "echo 1 > time; benchsieve run --resume .benchsieve/1")),
              HasSubstr("the working tree has changed"));
  EXPECT_THAT(Try(Concat(kInRepository, "benchsieve run --rev=--all true")),
              HasSubstr("git knows no revision \"--all\""));
}

TEST_F(RunTest, AnInterruptionOrAKillLeavesNoProcess) {
  MakeRepository();
  const std::string start = Concat(
      kGone, kInRepository,
      R"(rm -f "$LOG"; benchsieve run --rev HEAD --cleanup 'echo clean >> "$LOG"' 'sleep 9872 & echo > "$LOG"; wait' &
                                    until test -e "$LOG"; do sleep 0.02; done; )");
  EXPECT_THAT(
      Try(start + "kill -INT $!; wait $!; echo $?; gone 'sleep.987[2]' && git worktree list | wc "
                  "-l; tail -1 \"$LOG\""),
      AllOf(StartsWith("0 130\n1\nclean\n"), HasSubstr("benchsieve run --resume .benchsieve/1")));
  EXPECT_THAT(Try(start + "kill -KILL $!; gone 'sleep.987[2]'"), StartsWith("0 "));
}

TEST_F(RunTest, LaterRoundsMeasureOnlyWhatIsOpen) {
  // Doubt is 6.5% slower, with noise that takes more than ten rounds to see through.
  Write("bench", R"(echo "$1" >> log
      printf 'BenchmarkSteady-8 1 50 ns/op\nBenchmarkDoubt-8 1 %s ns/op\n' $(($2 + $3 * $4 % 5 * 10)) | awk -v p="$1" '{n = $1; sub(/-8/, "", n)} n ~ p')");
  const std::string yaml =
      "variants: {a: {t: 1000, k: 1}, b: {t: 1065, k: 2}}\ncalls: [{harness: \"sh bench "
      "'{{filter}}' {{t}} {{k}} {{round}}\"}]\n";
  EXPECT_THAT(Experiment(yaml),
              AllOf(StartsWith("1 "), HasSubstr("FAIL: 1 regressed (1 unchanged)"),
                    HasSubstr("after 10 rounds, 1 benchmark still open")));
  EXPECT_EQ(Shell("uniq log; grep -c Steady out/b.txt").out, ".\n^BenchmarkDoubt(-8)?$\n10\n");
  // The verdict is that of the looks taken, and is not asked for anew.
  const std::string log = folder().Read("log");
  EXPECT_THAT(Try("benchsieve run --resume out"),
              AllOf(StartsWith("1 "), HasSubstr("FAIL: 1 regressed (1 unchanged)")));
  EXPECT_EQ(folder().Read("log"), log);

  EXPECT_THAT(Experiment(yaml, "--only Steady-4"),
              AllOf(StartsWith("0 "), Not(HasSubstr("Doubt"))));
  EXPECT_THAT(Experiment(yaml, "--only Absent"), HasSubstr("the harness has no benchmark Absent"));
  EXPECT_THAT(Experiment(yaml, "--budget 0s"),
              AllOf(HasSubstr("UNDECIDED: too few samples"), HasSubstr("--resume out --budget 5m"),
                    Not(HasSubstr("go test"))));
  Write("bench", "test \"$1\" = . && echo BenchmarkA 1 $(($2 + $3 * $4 % 5 * 10)) ns/op");
  EXPECT_THAT(Experiment(yaml),
              AllOf(HasSubstr("FAIL: 1 regressed"), HasSubstr("{{filter}} did not select")));
}

TEST_F(RunTest, VariantsRanOnOneMachineUnlessTheHarnessNamesTwo) {
  // The noise leaves the benchmark open after the first look, when {{filter}} would be narrowed.
  Write("bench", R"(test -z "$CPU" || echo "cpu: $CPU$3"
      printf 'BenchmarkStep-%s 1 %s ns/op\n' $3 $(($2 + $3 * $4 % 5 * 10)) | awk -v p="$1" '$1 ~ p')");
  const std::string yaml =
      "variants: {a: {t: 1000, k: 1}, b: {t: 1065, k: 2}}\n"
      "calls: [{harness: \"sh bench '{{filter}}' {{t}} {{k}} {{round}}\"}]\n";
  EXPECT_THAT(Experiment(yaml),
              AllOf(StartsWith("1 "), HasSubstr("1 regressed"), HasSubstr("still open"),
                    Not(HasSubstr("machine")), Not(HasSubstr("{{filter}}"))));
  const std::string remote = yaml + "env: {CPU: host}\n";
  EXPECT_THAT(Experiment(remote), AllOf(StartsWith("0 "), HasSubstr("different machines")));
  EXPECT_THAT(Experiment(remote, "--same-machine"), HasSubstr("1 regressed"));
}

TEST_F(RunTest, AHarnessMayPrintALog) {
  Write("spec.yaml", "result_parse: {regex: {ms: {regex: 'took (\\d+)'}}}\n");
  Experiment("rounds: 1\ncalls: [{harness: echo it took 12, extract: spec.yaml}]\n");
  EXPECT_EQ(Results(), "BenchmarkSpec 1 12 ms\n");
}

TEST_F(RunTest, WarnsOnceOfASlipInTheSpecOfAHarness) {
  Write("spec.yaml",
        "result_parse: {regex: {ms: {regex: 'took (\\d+)'}}}\nbenchmarks: {units: {ms: "
        "beter=lower}}\n");
  Write("e.yaml", "rounds: 3\ncalls: [{harness: echo it took 12, extract: spec.yaml}]\n");
  EXPECT_EQ(
      Shell("benchsieve run -f e.yaml 2>&1 | grep -c 'spec.yaml:2: .*did you mean better'").out,
      "1\n");
}

TEST_F(RunTest, ShowsProgressOnATerminal) {
  EXPECT_THAT(Shell("script -qec 'benchsieve run --budget 1h true' /dev/null").out,
              ContainsRegex("\\[\\.+\\] round 1, about [0-9]+:[0-9]{2} left"));
}

TEST_F(RunTest, WarnsOfAVariableThatNothingUses) {
  EXPECT_THAT(
      Experiment("variants: {a: {revv: x, n: 1}}\ncalls: [{command: 'echo {{n}}'}]\n", "--check"),
      AllOf(
          HasSubstr("e.yaml:1: variants.a.revv: nothing uses the variable revv; did you mean rev?"),
          Not(HasSubstr("variable n"))));
  EXPECT_THAT(Try("benchsieve run --check --range threads=1 true"),
              HasSubstr("add --threads threads"));
  EXPECT_THAT(Try("benchsieve run --check --range threads=1 --threads threads true"),
              Not(HasSubstr("nothing uses")));
  EXPECT_THAT(Try("benchsieve run --check --range n=1 --range n=2 'echo {{n}}'"), StartsWith("2 "));
}

TEST_F(RunTest, CpuListsAndDatesAreNoSubtractions) {
  EXPECT_THAT(Experiment("vars: {a: 0-3, b: 2024-01-05, c: 5 - 3, d: c-1}\n"
                         "calls: [{command: 'echo {{a}} {{b}} {{c}} {{d}}'}]\n",
                         "--check"),
              HasSubstr("echo 0-3 2024-01-05 2 1\n"));
}

TEST_F(RunTest, JudgesAnotherUnitIfItIsNamed) {
  const std::string call = "benchsieve run --rounds 1 --format json true true ";
  EXPECT_THAT(Try(call), Not(HasSubstr("peak-RSS-bytes")));
  EXPECT_THAT(Try(call + "--threshold peak-RSS-bytes=1%"),
              AllOf(HasSubstr("\"peak-RSS-bytes\""), Not(HasSubstr("no result has"))));
  Write("p.yaml", "rules: [{match: '*', limit: 1 peak-RSS-bytes}]\n");
  EXPECT_THAT(Try(call + "--policy p.yaml"), StartsWith("1 "));
}

TEST_F(RunTest, ALimitNamesItsUnitInAnyMultiple) {
  // The limits are below zero, so that any value breaks them.
  const std::pair<const char*, const char*> cases[] = {{"-1 user-ms/op", "user-sec/op"},
                                                       {"-1 sys-us/op", "sys-sec/op"},
                                                       {"-1 user-sec/op", "user-sec/op"},
                                                       {"-1 peak-RSS-MiB", "peak-RSS-bytes"}};
  for (const auto& [limit, unit] : cases) {
    Write("p.yaml", Concat("rules: [{match: '*', limit: ", limit, "}]\n"));
    EXPECT_THAT(Try("benchsieve run --rounds 1 --format json --policy p.yaml true true"),
                AllOf(StartsWith("1 "), HasSubstr(unit), Not(HasSubstr("matches nothing"))))
        << limit;
  }
}

class RunDoubtTest : public CliTest {
 protected:
  // A harness whose times lie within 2% of 100 in a fixed pattern, which is another on each side.
  RunDoubtTest() {
    Write("x.yaml", R"(variants: {a: {step: 3}, b: {step: 7}}
calls: [{harness: "echo BenchmarkA 1 {{98 + round * step % 11 * 0.37}} ns/op"}])");
  }
};

TEST_F(RunDoubtTest, RuleOutMeasuresUntilItsBoundHolds) {
  const auto rounds = [&](const std::string& folder, const std::string& flags) {
    EXPECT_THAT(Shell("benchsieve run -f x.yaml -o " + folder + flags).out,
                testing::HasSubstr("PASS"));
    return std::stoi(Shell("grep -c ^round " + folder + "/a.txt").out);
  };
  EXPECT_EQ(rounds("usual", ""), 10);
  EXPECT_GT(rounds("tight", " --rule-out 1.5%"), 10);
}

TEST_F(RunDoubtTest, AnUndecidedRunPrintsTheLineThatGoesOn) {
  EXPECT_THAT(Shell("benchsieve run -f x.yaml -o out --rounds 1").out,
              testing::EndsWith("To settle it:\n  benchsieve run --resume out --rounds auto\n"));
  EXPECT_THAT(Shell("benchsieve run --resume out --rounds auto").out, testing::HasSubstr("PASS"));
}

}  // namespace
}  // namespace benchsieve
