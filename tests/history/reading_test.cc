// The store as an input of the other commands.

#include "tests/history/team.h"

namespace benchsieve {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

class ReadingTest : public TeamTest {
 protected:
  // Sort takes about 100 ns, and scatters by 2% from run to run.
  static constexpr char kSteadyPast[] =
      "for ns in 100 102 98 101 99 103 97 100 102 98; do measure $ns; done\n";

  std::string SortValues(const std::string& input) const {
    return Work("benchsieve convert " + input +
                R"( 2>/dev/null | awk '/Sort/ && $3 !~ /\./ { print $3 }' | xargs)");
  }
};

TEST_F(ReadingTest, RevisionsMergeBasesAndRanges) {
  ASSERT_EQ(Work("measure 1; git tag v1; measure 2; git branch topic; measure 3; git checkout -q "
                 "topic; commit a; measure 4; commit b"),
            "0 ");
  EXPECT_EQ(SortValues("history:main"), "0 3\n");
  EXPECT_EQ(SortValues("history:main..."), "0 2\n");
  EXPECT_EQ(SortValues("history:HEAD~2"), "0 2\n");
  EXPECT_EQ(SortValues("history:"), "0 1 2 4\n");
  EXPECT_EQ(SortValues("history:..main"), "0 1 2 3\n");
  EXPECT_EQ(SortValues("history:v1..main"), "0 2 3\n");
  EXPECT_THAT(Work("benchsieve convert history:main..main"),
              StartsWith("2 benchsieve: history:main..main: no results are stored"));
  EXPECT_THAT(Work("benchsieve convert history:mian"), HasSubstr("knows no revision \"mian\""));
  EXPECT_EQ(Work("results 7 > history:main"), "0 ");
  EXPECT_EQ(SortValues("history:main"), "0 7\n");
}

TEST_F(ReadingTest, CompareSetsTwoCommitsSideBySide) {
  EXPECT_THAT(Work("measure 100; measure 150; benchsieve old=history:HEAD~ history:HEAD"),
              HasSubstr("+49.90% (p=0.008 n=5)"));
}

TEST_F(ReadingTest, AShallowCloneIsToldHowToFetch) {
  ASSERT_THAT(Work("measure 100; commit later; git push -q origin main; benchsieve history push"),
              StartsWith("0 "));
  EXPECT_THAT(Top("git clone -q --depth 1 \"file://$top/origin\" clone; cd clone; benchsieve "
                  "history pull; benchsieve convert history:HEAD"),
              AllOf(StartsWith("2 "), HasSubstr("git fetch --unshallow")));
}

TEST_F(ReadingTest, TheGateLearnsTheNoiseBetweenRuns) {
  ASSERT_EQ(Work(std::string(kSteadyPast) + "commit unmeasured"), "0 ");
  // Against the last run alone, whose repetitions all agree, this would be a certain +8%.
  EXPECT_THAT(Work("results 106 | benchsieve gate history:main... -"),
              AllOf(StartsWith("0 "),
                    HasSubstr("The base is " + Hash("HEAD~") +
                              ", 1 commit before the merge base of main and HEAD."),
                    HasSubstr("learned from 10 commits")));
  EXPECT_THAT(Work("results 125 | benchsieve gate history:main... -"),
              AllOf(StartsWith("1 FAIL"), HasSubstr("run --rev " + Hash("HEAD~"))));
  EXPECT_THAT(Work("echo 'BenchmarkSort 1 125 ns/op' | benchsieve gate --format json history:main "
                   "- | tr -d ' \n'"),
              AllOf(HasSubstr(R"("verdict":"regressed")"),
                    HasSubstr(R"("history":{"commits":10,"steady_commits":10,"scatter":0.02)")));
  EXPECT_THAT(Work("benchsieve convert history: > ../file 2>/dev/null; results 106 | benchsieve "
                   "gate ../file -"),
              AllOf(StartsWith("0 "), HasSubstr("learned from 10 commits"),
                    Not(HasSubstr("only the latest"))));
}

TEST_F(ReadingTest, ALastCommitThatClearlyDiffersIsTheNewLevel) {
  ASSERT_EQ(Work(std::string(kSteadyPast) + "measure 60"), "0 ");
  EXPECT_THAT(Work("results 61 | benchsieve gate history:main -"),
              AllOf(StartsWith("0 "), Not(HasSubstr("improved"))));
  EXPECT_THAT(Work("results 100 | benchsieve gate history:main -"), StartsWith("1 FAIL"));
}

TEST_F(ReadingTest, TheGateLearnsOnlyFromTheSameKindOfMachine) {
  ASSERT_EQ(Work(std::string(kSteadyPast) + "measure 300 beta"), "0 ");
  EXPECT_THAT(Work("results 130 | benchsieve gate history:main -"),
              AllOf(StartsWith("1 FAIL"), HasSubstr("from 10 commits on this kind of machine")));
  EXPECT_THAT(Work("results 301 beta | benchsieve gate history:main -"),
              AllOf(StartsWith("0 "), HasSubstr("the rule for two runs applies")));
  EXPECT_THAT(Work("results 100 gamma | benchsieve gate history:main -"),
              StartsWith("0 UNDECIDED"));
}

TEST_F(ReadingTest, TheGateSaysIfItComparesWithAnOlderCommit) {
  ASSERT_EQ(Work(std::string(kSteadyPast) + "measure 300 beta"), "0 ");
  EXPECT_THAT(Work("results 101 | benchsieve gate history:main -"),
              HasSubstr("so the comparison is with " + Hash("HEAD~")));
  EXPECT_THAT(Work("results 101 | benchsieve gate history:main~ -"),
              Not(HasSubstr("so the comparison is with")));
}

TEST_F(ReadingTest, ALatestCommitOnOtherCoresMakesNothingGone) {
  const std::string on =
      "on() { sed -E \"s/^(Benchmark[A-Za-z]+)(.*)/\\1-$1\\2 $2 allocs\\/op/\"; }\n";
  ASSERT_EQ(Work(on + R"sh(for ns in 100 102 98 101 99 103; do
      commit $ns; results $ns | on 8 3 | benchsieve history add - 2>/dev/null; done
    commit last; results 200 | on 4 7 | benchsieve history add - 2>/dev/null)sh"),
            "0 ");
  // The allocations are those of the latest commit, and the times those of the same cores.
  EXPECT_THAT(Work(on + "results 100 | on 8 7 | benchsieve gate --missing fail history:main -"),
              AllOf(StartsWith("0 PASS"), HasSubstr("from 6 commits"), Not(HasSubstr("gone"))));
  EXPECT_THAT(Work(on + "results 150 | on 8 7 | benchsieve gate history:main -"),
              StartsWith("1 FAIL: 1 regressed"));
}

TEST_F(ReadingTest, EachJobOfAMatrixMeetsItsOwnResults) {
  const std::string job = R"sh(job() { echo "os: $1"; results $2; }
    add() { job "$@" | benchsieve history add - 2>/dev/null; }
    gate() { benchsieve gate --missing fail "$@" history:main -; }
    )sh";
  ASSERT_EQ(Work(job + "for ns in 100 102 98 101 99 103; do commit $ns; add alpine $ns; add debian "
                       "$((2 * ns)); done"),
            "0 ");
  EXPECT_THAT(Work(job + "job alpine 101 | gate"),
              AllOf(StartsWith("0 PASS"), Not(HasSubstr("gone"))));
  EXPECT_THAT(
      Work(job + "job alpine 101 | grep -v Hash | gate"),
      AllOf(StartsWith("1 FAIL"), HasSubstr("Hash (os: alpine)"), Not(HasSubstr("debian"))));
  for (const std::string run : {"results 130", "job arch 130"}) {
    EXPECT_THAT(Work(job + run + " | gate"),
                AllOf(HasSubstr("several jobs (os: alpine, debian)"), HasSubstr("UNDECIDED")));
  }
  EXPECT_THAT(Work(job + "results 130 | gate --ignore os"), Not(HasSubstr("several jobs")));

  // Only the slower job has finished for the latest commit.
  ASSERT_EQ(Work(job + "commit last; add debian 200"), "0 ");
  EXPECT_THAT(Work(job + "job alpine 150 | gate"),
              AllOf(StartsWith("1 FAIL: 1 regressed (1 unchanged)"),
                    HasSubstr("so the comparison is with " + Hash("HEAD~"))));
  EXPECT_THAT(Work(job + "{ job alpine 150; job debian 200; } | gate"),
              StartsWith("1 FAIL: 1 regressed"));
  EXPECT_THAT(Work("benchsieve gate history:main~ history:main"), HasSubstr("2 gone"));
}

TEST_F(ReadingTest, AnotherMachinesJobIsNotGone) {
  ASSERT_EQ(Work("measure 100; results 200 beta | benchsieve history add - 2>/dev/null"), "0 ");
  EXPECT_THAT(Work("results 101 | benchsieve gate --missing fail history:main -"),
              StartsWith("0 PASS: no regression found (2 unchanged)"));
}

TEST_F(ReadingTest, AMergedBranchNeitherUndoesNorRepeatsARegression) {
  ASSERT_EQ(Work(std::string(kSteadyPast) + R"sh(git branch side
    for ns in 150 151 149 150 152 148; do measure $ns; done; git tag culprit HEAD~5
    git checkout -q side; for ns in 101 99 100; do measure $ns; done; git checkout -q main
    git -c user.name=test -c user.email=test@example.org merge -q --no-ff -m merge side)sh"),
            "0 ");
  EXPECT_THAT(Work("results 150 | benchsieve gate history: -"), Not(HasSubstr("FAIL")));
  EXPECT_THAT(Work("measure 151; benchsieve trend --fail-within 3 history:"),
              AllOf(StartsWith("0 "), HasSubstr("leaving out 3 commits of merged branches"),
                    HasSubstr("at " + Hash("culprit") + '\n'), Not(HasSubstr("undone"))));
  EXPECT_EQ(Work("benchsieve convert history: | grep -c ^commit"), "0 20\n");
}

TEST_F(ReadingTest, ASecondParentCountsWhereTheFirstWasNotMeasured) {
  EXPECT_THAT(Work("git branch topic\n" + std::string(kSteadyPast) + R"sh(git checkout -q topic
    commit own; git -c user.name=test -c user.email=test@example.org merge -q -m merge main
    measure 100; benchsieve trend history:)sh"),
              StartsWith("0 no change found in 2 series over 11 commits"));
}

TEST_F(ReadingTest, ARunIsNotItsOwnBase) {
  ASSERT_EQ(Work(std::string(kSteadyPast) + "measure 150"), "0 ");
  EXPECT_THAT(Work("results 150 | benchsieve gate history:main... -"),
              AllOf(StartsWith("2 "), HasSubstr("take history:HEAD~ as the base")));
  EXPECT_THAT(Work("results 150 | benchsieve gate history:HEAD~ -"), StartsWith("1 FAIL"));
  EXPECT_THAT(Work("benchsieve gate history:main... history:HEAD"),
              AllOf(StartsWith("2 "), HasSubstr("no results newer than the base's")));
  EXPECT_THAT(Work("commit next; results 150 | benchsieve gate history:main... -"),
              StartsWith("0 "));
}

TEST_F(ReadingTest, TheLatestCommitSaysWhichWayIsBetter) {
  EXPECT_THAT(Work(R"sh(score() { echo "Unit score better=$1"; echo "BenchmarkA 1 $2 score"; }
    add() { commit "$2"; score "$@" | benchsieve history add - 2>/dev/null; }
    for value in 100 102 98 101 99; do add higher $value; done; add lower 100
    score lower 150 | benchsieve gate history:main -)sh"),
              StartsWith("1 FAIL: 1 regressed"));
}

TEST_F(ReadingTest, AFinishedRunIsNotRecordedForALaterCommit) {
  ASSERT_THAT(Work(R"sh(commit second; benchsieve run --rev HEAD~ --rounds 2 -o "$top/out" \
    --harness 'echo "BenchmarkSort 1 1$(cat file).$$ ns/op"'; commit third)sh"),
              StartsWith("0 "));
  const std::string resume = "benchsieve run --resume ../out --record";
  EXPECT_THAT(Work(resume), AllOf(StartsWith("2 "), HasSubstr("the working tree has changed")));
  EXPECT_THAT(Work("git checkout -q HEAD~; " + resume),
              HasSubstr("recorded the pair, and the results"));
}

TEST_F(ReadingTest, PairsAloneAreListed) {
  ASSERT_THAT(Work(R"sh(echo 1000 > file; git add file; commit old; echo 2000 > file
    benchsieve run --rev HEAD --record --rounds 8 -o "$top/out" \
      --harness 'echo "BenchmarkSort 1 $(cat file).$$ ns/op"')sh"),
              StartsWith("1 "));
  EXPECT_THAT(
      Work("benchsieve trend --save html=../page.html --save json=../page.json history:"),
      AllOf(StartsWith("0 "), HasSubstr("only pairs are stored"), HasSubstr("1 regressed")));
  EXPECT_THAT(Work("benchsieve trend --fail-within 1 history:"),
              AllOf(StartsWith("2 "), HasSubstr("only pairs are stored")));
}

TEST_F(ReadingTest, GitsOrderOutranksDates) {
  EXPECT_THAT(
      Work(
          R"sh(results 200 | benchsieve history add --set date=2026-02-01 - 2>/dev/null; commit second
    results 100 | benchsieve history add --set date=2026-01-01 - 2>/dev/null; results 200 | benchsieve gate history:main -)sh"),
      StartsWith("1 FAIL"));
}

TEST_F(ReadingTest, NoPassIsEarnedByComparingACommitWithItself) {
  EXPECT_THAT(Work("results 100 > ../new; benchsieve gate history:main ../new"),
              AllOf(StartsWith("2 "), HasSubstr("history pull")));
  EXPECT_THAT(Work("benchsieve gate --allow-empty-base history:main ../new"),
              AllOf(StartsWith("0 "), HasSubstr("The base is empty")));
  EXPECT_THAT(Work("measure 100; git checkout -q -b topic; commit change; benchsieve gate "
                   "history:main history:HEAD"),
              AllOf(StartsWith("2 "), HasSubstr("no results newer than the base's")));
  EXPECT_THAT(Work("echo '--- FAIL: BenchmarkSort' | benchsieve history add - 2>/dev/null; "
                   "benchsieve gate history:main history:HEAD"),
              StartsWith("1 "));
}

TEST_F(ReadingTest, AnAcceptedRegressionStopsFailingButNoOtherDoes) {
  ASSERT_EQ(
      Work(std::string(kSteadyPast) +
           "commit '<culprit>'; git tag culprit; for ns in 150 151 149 150; do measure $ns; done"),
      "0 ");
  const std::string trend = "benchsieve trend --fail-within 20 history:";
  const std::string accept = "benchsieve history accept --reason 'safer <b>sorting' 2>/dev/null ";
  EXPECT_THAT(Work(trend),
              AllOf(StartsWith("1 FAIL"), HasSubstr("history accept --commit " + Hash("HEAD~3"))));
  EXPECT_THAT(Work(accept + "--commit culprit~; " + accept +
                   "--commit culprit --filter .name:Hash; " + trend),
              StartsWith("1 FAIL"));
  EXPECT_THAT(Work(accept + "--commit culprit --filter '.name:Sort .unit:ns/op'; " + trend),
              AllOf(StartsWith("0 PASS"), HasSubstr("accepted: safer <b>sorting")));
  EXPECT_THAT(
      Work("git remote set-url origin https://token@example.org/team/shop.git; " + trend +
           " --format html"),
      AllOf(HasSubstr("<blockquote>safer &lt;b&gt;sorting"),
            HasSubstr("href=\"https://example.org/team/shop/commit/" + Hash("culprit")),
            Not(HasSubstr("token@")), Not(HasSubstr("<culprit>")), Not(HasSubstr("Worse now"))));
  EXPECT_THAT(Work("for ns in 250 251 249; do measure $ns; done; " + trend + " --format html"),
              AllOf(StartsWith("1 "), HasSubstr("Worse now")));
}

TEST_F(ReadingTest, ABenchmarkThatIsGoneIsNotWorseNow) {
  ASSERT_EQ(Work(std::string(kSteadyPast) + "for ns in 200 201 199 200 202; do measure $ns; done"),
            "0 ");
  const std::string page = "benchsieve trend --format html history:";
  EXPECT_THAT(Work(page), AllOf(HasSubstr("Worse now"), Not(HasSubstr("when last measured"))));
  EXPECT_THAT(Work("commit gone; results 1 | grep -v Sort | benchsieve history add -; " + page),
              AllOf(Not(HasSubstr("Worse now")), HasSubstr("Worse when last measured")));
}

TEST_F(ReadingTest, AFailureAtManyCommitsIsWarnedOfOnce) {
  ASSERT_EQ(Work("for ns in 1 2 3; do commit $ns; { results $ns; echo '--- FAIL: BenchmarkSeek'; } "
                 "| benchsieve history add - 2>/dev/null; done"),
            "0 ");
  EXPECT_EQ(Work("benchsieve trend history: 2>&1 | grep -c 'FAIL: BenchmarkSeek'"), "0 1\n");
  EXPECT_THAT(Work("benchsieve trend history:"),
              AllOf(HasSubstr("repeat these warnings 2 times"),
                    HasSubstr("at 3 commits, last at " + Hash("HEAD") + "\n")));
}

TEST_F(ReadingTest, RunRecordsThePairAndTheNewSide) {
  const std::string run =
      R"sh(benchsieve run --rev HEAD~ --record --rounds 8 -o "$(mktemp -d -p "$top")" \
    --harness 'echo "BenchmarkSort 1 $(cat file).$$ ns/op"')sh";
  ASSERT_EQ(
      Work(
          "echo 1000 > file; git add file; commit old; echo 2000 > file; git add file; commit new"),
      "0 ");
  EXPECT_THAT(Work(run), AllOf(StartsWith("1 "),
                               HasSubstr("recorded the pair, and the results of " + Hash("HEAD"))));
  EXPECT_THAT(
      Work("benchsieve convert history:HEAD"),
      AllOf(HasSubstr("Sort 1 2000."), Not(HasSubstr("Sort 1 1000.")), Not(HasSubstr("round"))));
  EXPECT_THAT(Work("benchsieve trend history:"),
              HasSubstr(Hash("HEAD") + " against " + Hash("HEAD~") +
                        ": 1 regressed; the worst is Sort sec/op, +"));
  EXPECT_THAT(Work("echo 500 > file; " + run + "; stored"),
              HasSubstr("since tracked files have changed\n1\n"));
  EXPECT_THAT(
      Work("benchsieve trend --format html history:"),
      AllOf(HasSubstr("Measured in pairs"), HasSubstr("1 improved; with uncommitted changes")));
  EXPECT_THAT(Work("benchsieve run --record true false"),
              StartsWith("2 benchsieve: --record stores a comparison of two revisions"));
}

}  // namespace
}  // namespace benchsieve
