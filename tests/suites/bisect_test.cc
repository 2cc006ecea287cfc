// Bisects real git histories. The harness prints a time that a file holds, so that the answers do
// not depend on the machine.

#include "tests/suites/project.h"
#include "text/json/value.h"
#include "text/strings.h"

namespace benchsieve {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::StartsWith;

class BisectTest : public ProjectTest {
 protected:
  BisectTest() {
    Write("bench", R"(echo "BenchmarkSteady 1 500 ns/op"
echo "BenchmarkWork 1 $(($(cat cost extra | paste -sd+) + $$ % 7)) ns/op"
)");
    Git("git init -q -b main; echo 1000 > cost; echo 0 > extra; touch builds; save start");
  }

  // `save NAME` commits all, and tags it.
  void Git(const std::string& script) const {
    const CliResult result = Shell(
        "set -e; export GIT_{AUTHOR,COMMITTER}_NAME=Tester "
        "GIT_{AUTHOR,COMMITTER}_EMAIL=test@example.org; "
        "save() { git add .; git commit -q --allow-empty -m \"Commit $1\"; git tag \"$1\"; }; " +
        script);
    ASSERT_EQ(result.status, 0) << result.err;
  }

  std::string Hash(const std::string& tag) const {
    return std::string(Trim(Shell("git rev-parse " + tag).out));
  }

  static std::string Line(const std::string& words) {
    return "benchsieve bisect --harness 'sh bench' --build 'test -e builds' " + words;
  }
  JsonValue Report(const std::string& words) const {
    return ParseJsonPrefix(Shell(Line(words + " --format json")).out).value;
  }
};

TEST_F(BisectTest, FindsTheCommitPastOneThatDoesNotBuildAndLeavesTheCheckoutAlone) {
  Git("for i in 1 2 3; do save $i; done; rm builds; save broken; touch builds; save 5; "
      "echo 1200 > cost; save '<slow>'; save 7; save 8; echo 5 > cost");
  EXPECT_THAT(Try(Line("start..HEAD --save html=.git/page --save markdown=.git/comment")),
              AllOf(StartsWith("1 FOUND: " + Hash("'<slow>'").substr(0, 10) + " made Work worse\n"),
                    HasSubstr("Commit <slow> (Tester, "), ContainsRegex("\\+(19|20)\\.[0-9]+% \\["),
                    HasSubstr("Skipped\n  " + Hash("broken").substr(0, 10) +
                              " skipped: --build: `test -e builds`")));
  EXPECT_THAT(folder().Read(".git/page"), HasSubstr("Commit &lt;slow&gt;"));
  EXPECT_THAT(folder().Read(".git/comment"), HasSubstr("FOUND"));
  EXPECT_EQ(Shell("git status --short; git worktree list | wc -l; git branch --show-current").out,
            " M cost\n1\nmain\n");
  EXPECT_THAT(Try(Line("start..3")), StartsWith("0 PASS: nothing regressed between the ends"));
}

TEST_F(BisectTest, ReportsTwoStepsOfWhichOneLiesInAMergedBranch) {
  Git("git switch -qc side; save a; echo 400 > extra; save b; save c; git switch -q main; save 1; "
      "echo 1200 > cost; save 2; save 3; git merge -q side -m Merge; git tag merge; save 5");
  const JsonValue report = Report("start..");
  EXPECT_EQ(report["culprit"].text(), Hash("b"));
  ASSERT_EQ(report["steps"].items().size(), 2);
  EXPECT_EQ(report["steps"].items()[0]["merge"].text(), Hash("merge"));
  EXPECT_EQ(report["steps"].items()[1]["commit"].text(), Hash("2"));
  EXPECT_NEAR(report["steps"].items()[1]["ratio"].AsNumber().value_or(0), 1.2, 0.01);
}

TEST_F(BisectTest, ABrokenCulpritLeavesCandidates) {
  Git("save 1; rm builds; echo 2000 > cost; save 2; touch builds; save 3; save 4");
  const JsonValue report = Report("start..HEAD");
  EXPECT_TRUE(report["culprit"].is_null());
  ASSERT_EQ(report["candidates"].items().size(), 2);
  EXPECT_EQ(report["candidates"].items()[0].text(), Hash("2"));
  EXPECT_THAT(Try(Line("start..HEAD")),
              StartsWith("3 UNDECIDED: skipped commits leave 2 commits as candidates"));
}

TEST_F(BisectTest, ResumesAfterAnInterruptionWithoutMeasuringAgain) {
  Git("save 1; touch stop; save 2; rm stop; echo 1500 > cost; save 3; save 4; save 5; save 6; save "
      "7; save 8");
  const std::string log = std::string(Trim(Shell("pwd").out)) + "/.git/built";
  const std::string build = Concat("git describe --tags >> ", log, "; if test -e stop && mkdir ",
                                   log, ".once; then kill -INT $(cat ", log, ".pid); sleep 9; fi");
  EXPECT_THAT(
      Try(Concat(
          "(echo $BASHPID > ", log,
          ".pid; exec benchsieve bisect start..HEAD -o .git/out --harness 'sh bench' --build '",
          build, "')")),
      AllOf(StartsWith("130 "), HasSubstr("to go on: benchsieve bisect --resume .git/out")));
  EXPECT_THAT(Try(": > " + log + "; benchsieve bisect --resume .git/out"),
              StartsWith("1 FOUND: " + Hash("3").substr(0, 10)));
  EXPECT_EQ(Shell("grep -x '[48]' " + log).out, "");
}

TEST_F(BisectTest, ABadRangeIsRefusedWithItsCause) {
  Git("save 1; save 2; git switch -qc side start; save a; git switch -q main");
  const std::pair<std::string, std::string> cases[] = {
      {"2..main", "the range is empty"},
      {"2..1", "the range is reversed"},
      {"a..2", "is no ancestor of"},
      {"2", "is no range; write GOOD..BAD"},
      {"nope..2", "git knows no revision \"nope\""},
      {"", "name the commits as GOOD..BAD"}};
  for (const auto& [range, cause] : cases)
    EXPECT_THAT(Try(Line(range)), AllOf(StartsWith("2 "), HasSubstr(cause)));
  EXPECT_THAT(
      Try("git clone -q --depth 1 file://$PWD .git/clone; cd .git/clone; git fetch -q --depth 1 "
          "origin tag start; " +
          Line("start..HEAD")),
      AllOf(StartsWith("2 "), HasSubstr("shallow clone"), HasSubstr("git fetch --unshallow")));
}

}  // namespace
}  // namespace benchsieve
