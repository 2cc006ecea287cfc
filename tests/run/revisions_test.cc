// `benchsieve run --rev` on real repositories, and the mistakes that users make with it.

#include "tests/support/cli.h"
#include "text/strings.h"

namespace benchsieve {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

// The repository has a harness whose benchmark A takes the time in the file `time`.
class RevisionTest : public CliTest {
 protected:
  RevisionTest() {
    Write("repo/bench", "echo BenchmarkA 1 $(cat time) ns/op\n");
    Write("repo/time", "100\n");
    Do("git init -qb main; commit; git switch -qc change");
  }

  // The exit status, then standard output and standard error.
  std::string Try(const std::string& line) const {
    const CliResult outcome =
        Shell(Concat("export XDG_CACHE_HOME=$PWD/cache; unset CARGO_TARGET_DIR; cd repo\n",
                     "commit() { git add -A; git -c user.name=t -c user.email=t@example.org "
                     "commit -qm next; }\n",
                     line));
    return Concat(std::to_string(outcome.status), ' ', outcome.out, outcome.err);
  }

  void Do(const std::string& line) const { ASSERT_EQ(Try("set -e; " + line), "0 "); }

  // Returns the name and the time of each variant.
  std::string Times(const std::string& flags) const {
    return Try("rm -rf ../out; benchsieve run --harness 'sh bench' --rounds 1 -o ../out " + flags +
               " >/dev/null 2>&1; cd ../out; grep -H ^Bench *.txt | awk -F'[.: ]' '{printf \"%s=%s "
               "\", $1, $5}'");
  }
};

TEST_F(RevisionTest, RangesAreReadAsGitDiffReadsThem) {
  Do("echo 2 >time; commit; git switch -q main; echo 3 >time; commit; git switch -q change; echo 4 "
     ">time");
  EXPECT_EQ(Times("--rev main"), "0 main=3 working-tree=4 ");
  EXPECT_EQ(Times("--rev main..."), "0 merge-base=100 working-tree=4 ");
  EXPECT_EQ(Times("--rev main...change"), "0 change=2 merge-base=100 ");
  EXPECT_EQ(Times("--rev main..change"), "0 change=2 main=3 ");
  EXPECT_EQ(Times("--rev main.. -n old -n new"), "0 new=2 old=3 ");
  EXPECT_EQ(Times("--rev 'main^{/n..t}' -n found"), "0 found=3 working-tree=4 ");
  EXPECT_THAT(
      Try("benchsieve run --rounds 1 --rev main true"),
      HasSubstr(
          "main has 1 commit that HEAD lacks; to measure your change alone, use --rev main...\n"));
  EXPECT_THAT(Try("benchsieve run --rounds 1 --rev main... true"), Not(HasSubstr("HEAD lacks")));

  Do("git clone -q --depth 1 --no-single-branch file://$PWD ../shallow");
  for (const std::string revision : {"main...", "HEAD~1"}) {
    EXPECT_THAT(Try("cd ../shallow; benchsieve run true --rev " + revision),
                AllOf(StartsWith("2 "), HasSubstr("--rev: "), HasSubstr("git fetch --unshallow")));
  }
}

TEST_F(RevisionTest, TheWorktreeLiesOutsideTheCheckoutUnlessShardsNeedIt) {
  const std::string run =
      "benchsieve run --rev main --rounds 1 --warmup 0 --show-output 'find $TOP -name time' ";
  EXPECT_EQ(Try("export TOP=$PWD; " + run + "2>&1 | grep -c /time$; ls ../cache/*"),
            "0 2\n1.lock\n");
  EXPECT_THAT(Try("export TOP=$PWD; " + run + "-o out --shard 0/1"),
              HasSubstr("/out/shard-0/.worktrees/1/time"));
}

TEST_F(RevisionTest, ABaseThatFailsDoesNotBlockItsFix) {
  Do("touch fixed");
  for (const std::string flags :
       {"'test -e fixed'", "--build 'test -e fixed' true", "--prepare 'test -e fixed' true"}) {
    const auto is_excused = AllOf(StartsWith("0 "), HasSubstr("UNDECIDED: nothing was compared"),
                                  HasSubstr("Command failed on the base, main"));
    EXPECT_THAT(Try("rm -rf ../out; benchsieve run -o ../out --rev main " + flags),
                AllOf(is_excused, HasSubstr("exited with status 1")));
    EXPECT_EQ(Try("grep -c ^Bench ../out/working-tree.txt"), "0 1\n");
    EXPECT_THAT(Try("benchsieve run --resume ../out"), is_excused);
  }
  EXPECT_THAT(Try("benchsieve run --rev main --strict 'test -e fixed'"), StartsWith("3 "));
  EXPECT_THAT(Try("benchsieve run --rev main --keep-going false"),
              AllOf(StartsWith("1 "), Not(HasSubstr("on the base"))));
  EXPECT_THAT(Try("benchsieve run --rev main false"), StartsWith("1 "));
  EXPECT_THAT(Try("benchsieve run --rev main 'test ! -e fixed'"), StartsWith("1 "));
  EXPECT_THAT(Try("benchsieve run --rev main --build false true"), StartsWith("2 "));
}

TEST_F(RevisionTest, SlurmTasksHearThatTheBaseWasNotBuilt) {
  Write("bin/sbatch",
        "#!/bin/sh\nfor script; do :; done; echo 1; SLURM_ARRAY_TASK_ID=0 sh \"$script\"\n");
  EXPECT_THAT(
      Try("touch fixed; chmod +x ../bin/sbatch; PATH=$PWD/../bin:$PATH "
          "benchsieve run --slurm --rounds 2 --rev main --build 'test -e fixed' true"),
      AllOf(StartsWith("0 "), HasSubstr("UNDECIDED"), HasSubstr("failed on the base, main")));
}

TEST_F(RevisionTest, WhatTheBaseCanRunIsStillCompared) {
  Do("touch fixed");
  const std::string run =
      "benchsieve run --rev main --harness 'sh bench; test -e fixed && echo BenchmarkB 1 5 ns/op "
      "|| "
      "{ echo --- FAIL: BenchmarkB; false; }'";
  EXPECT_THAT(Try(run), AllOf(StartsWith("0 "),
                              HasSubstr("UNDECIDED: not every benchmark was judged (1 unchanged"),
                              HasSubstr("B failed on the base, main")));
  EXPECT_THAT(Try("echo 150 >time; " + run),
              AllOf(StartsWith("1 "), HasSubstr("FAIL: 1 regressed")));
}

TEST_F(RevisionTest, ABaseThatReadsTheCheckoutIsNoPass) {
  Do("ln -s $PWD ../installed; echo 150 >time; echo '# Edited.' >>bench");
  const auto is_caught =
      AllOf(StartsWith("3 "), HasSubstr("UNDECIDED"), Not(HasSubstr("PASS")),
            HasSubstr("both sides ran the same code: main read time from your checkout"));
  const std::string borrows = "benchsieve run --harness 'cat bench >/dev/null; cd " +
                              folder().path() + "/installed; sh bench' ";
  EXPECT_THAT(Try(borrows + "--rev main -o ../out"), is_caught);
  EXPECT_THAT(Try("benchsieve run --resume ../out"), is_caught);
  EXPECT_THAT(Try("commit; " + borrows + "--rev main..change"), is_caught);
}

TEST_F(RevisionTest, CompiledFormsOfAChangedFileCountAsThatFile) {
  Do("mkdir -p lib/__pycache__; touch lib/{a.py,b.ts,package.json,__pycache__/a.cpython-311.pyc}; "
     "commit; "
     "echo 1 | tee lib/a.py >lib/b.ts; ln -s $PWD/lib ../installed");
  const std::string run =
      "benchsieve run --rev HEAD --harness 'sh bench; cat " + folder().path() + "/installed/";
  EXPECT_THAT(Try(run + "__pycache__/*'"), AllOf(StartsWith("3 "), HasSubstr("pip install -e")));
  EXPECT_THAT(Try(run + "package.json'"), AllOf(StartsWith("3 "), HasSubstr("npm ci")));
}

TEST_F(RevisionTest, ASharedBuildFolderIsNoPass) {
  const std::string run =
      "benchsieve run --rev main --build 'mkdir -p $CARGO_TARGET_DIR/release; cd "
      "$CARGO_TARGET_DIR/release; "
      "echo \"#!/bin/sh\" >b; echo echo BenchmarkA 1 $(cat $OLDPWD/time) ns/op >>b; chmod +x b' "
      "--harness '$CARGO_TARGET_DIR/release/b'";
  Do("echo 150 >time");
  EXPECT_THAT(Try("CARGO_TARGET_DIR=$PWD/../target " + run),
              AllOf(StartsWith("3 "), HasSubstr("main and working-tree both ran"),
                    HasSubstr("CARGO_TARGET_DIR=target")));
  EXPECT_THAT(Try("CARGO_TARGET_DIR=target " + run),
              AllOf(StartsWith("1 "), Not(HasSubstr("same code"))));
}

TEST_F(RevisionTest, UnusedChangesAndANamedScriptAreNoSignOfTheSameCode) {
  const auto passes = AllOf(StartsWith("0 "), HasSubstr("PASS"), Not(HasSubstr("same code")));
  Do("echo text >README; git add README; echo '# Edited.' >>bench");
  EXPECT_THAT(Try("benchsieve run --rev main --harness 'echo BenchmarkA 1 $(cat time) ns/op'"),
              passes);
  EXPECT_THAT(Try("echo 101 >time; benchsieve run --rev main --harness \"sh $(pwd -P)/bench\""),
              passes);
}

TEST_F(RevisionTest, GitCleanDoesNotLoseTheResults) {
  EXPECT_THAT(
      Try("benchsieve run --rev main --harness 'sh bench >{{output}}' --build 'git clean -xffd' "
          "--prepare 'git clean -xfd' --cleanup 'git clean -xfd'"),
      AllOf(StartsWith("0 "), HasSubstr("PASS")));
  EXPECT_EQ(Try("git status --short; cat .benchsieve/1/*.txt | grep -c ^Bench"), "0 20\n");
  EXPECT_THAT(Try("benchsieve run --resume .benchsieve/1"), HasSubstr("PASS"));
}

TEST_F(RevisionTest, AHarnessMayWriteItsResultsToAFile) {
  EXPECT_THAT(Try("benchsieve run -o \"../o 'ut\" --harness 'echo BenchmarkNoise 1 1 ns/op; sh "
                  "bench >{{output}}' "
                  "--harness 'echo BenchmarkA 1 150 ns/op >>\"{{output}}\"'"),
              AllOf(StartsWith("1 "), HasSubstr("FAIL: 1 regressed\n"), Not(HasSubstr("Noise"))));
  EXPECT_THAT(Try("benchsieve run --harness 'sh bench {{output}}'"),
              AllOf(StartsWith("1 "), HasSubstr("wrote nothing to {{output}}")));
  EXPECT_THAT(Try("benchsieve run 'echo {{output}}'"), HasSubstr("{{output}} is for a harness"));
  // The word keeps the meanings that an experiment gives it.
  for (const std::string variables : {"{dir: output}", "{output: 'out{{\"put\"}}', dir: output}"}) {
    Write("repo/e.yaml", "vars: " + variables + "\ncalls: [{command: 'ls {{dir}}'}]\n");
    EXPECT_THAT(Try("benchsieve run --check -f e.yaml"), HasSubstr("ls output\n"));
  }
}

TEST_F(RevisionTest, OnlyNarrowsTheFirstRound) {
  Write("repo/go",
        "printf 'BenchmarkA 1 1 ns/op\\nBenchmarkB 1 1 ns/op\\n' | awk -v p=\"$1\" '$1 ~ p' | tee "
        "-a log");
  Write("repo/other",
        "printf 'fill\\nsort\\n' | grep -E \"$1\" | tee -a log | "
        "awk 'BEGIN { print \"running 2 tests\" } { print \"test \" $1 \" ... bench: 5 ns/iter "
        "(+/- 1)\" }'");
  const std::string run = "rm -f log; benchsieve run --rounds 2 >/dev/null 2>&1 ";
  EXPECT_EQ(Try(run + "--only B --harness 'sh go {{filter}}' && cut -d' ' -f1 log"),
            "0 BenchmarkB\nBenchmarkB\n");
  EXPECT_EQ(Try(run + "--only Sort --harness 'sh other {{filter}}' && cat log"), "0 sort\nsort\n");
}

TEST_F(RevisionTest, AQuestionAtTheTerminalFailsAtOnce) {
  for (const std::string command : {"read answer </dev/tty", "stty -echo </dev/tty"}) {
    EXPECT_THAT(Try("script -qec \"benchsieve run --timeout 20s '" + command + "'\" /dev/null"),
                AllOf(StartsWith("1 "), HasSubstr("asked for input at the terminal")));
  }
}

TEST_F(RevisionTest, ABadPathForAReportIsFoundBeforeMeasuring) {
  const std::string run = "benchsieve run --rounds 1 'touch ran' true ";
  for (const std::string flags :
       {"--save json=absent/r", "--save json=.git", "--build true --save json=absent/r"})
    EXPECT_THAT(Try(run + flags), AllOf(StartsWith("2 "), HasSubstr("--save: ")));
  EXPECT_EQ(Try("test -e ran"), "1 ");
  for (const std::string flags :
       {"-o out --save json=out/r", "--build 'mkdir -p b' --save json=b/r",
        "--save json=/dev/stdout"})
    EXPECT_THAT(Try(run + flags), StartsWith("0 "));
}

TEST_F(RevisionTest, AnErrorAboutAFlagNamesTheFlag) {
  const std::pair<const char*, const char*> cases[] = {
      {"--budget 5 true", "--budget: expected a duration"},
      {"--rounds 0 true", "--rounds: 0 is not"},
      {"--counters nope true", "--counters: "},
      {"--range n=1:0:2 true", "--range n: this range never"},
      {"--prepare '{{x}}' true", "--prepare: unknown variable"},
      {"--harness '{{x}}'", "--harness: unknown variable"},
      {"true '{{x}}'", "the command: unknown variable"},
      {"-n ' ' true", "-n: a variant needs"},
      {"--rev nope true", "--rev: git knows no revision"}};
  for (const auto& [flags, message] : cases)
    EXPECT_THAT(Try(Concat("benchsieve run ", flags)),
                AllOf(StartsWith("2 "), HasSubstr(Concat(": ", message))));
}

}  // namespace
}  // namespace benchsieve
