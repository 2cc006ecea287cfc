// The store with real git: nothing is lost, and nothing of the user's is touched.

#include "git/remote.h"
#include "tests/history/team.h"

namespace benchsieve {
namespace {

using testing::AllOf;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

class StoreTest : public TeamTest {};

TEST_F(StoreTest, AddsOnceAndGitShowsTheFile) {
  const std::string head = Hash("HEAD");
  EXPECT_EQ(Work("results 100 | benchsieve history add --set os=linux -"),
            "0 stored the results for " + head + '\n');
  EXPECT_THAT(Work("results 100 | benchsieve history add --set os=linux -; stored"),
              EndsWith("already stored for " + head + "\n1\n"));
  EXPECT_THAT(Work("git show refs/benchsieve/history:$(path_of HEAD)"),
              AllOf(StartsWith("0 commit: " + head),
                    HasSubstr("cpu: alpha\nos: linux\nBenchmarkSort 1 100 ns/op\n")));
  EXPECT_THAT(Work("results 101 | benchsieve history add -; stored; git fsck --no-dangling"),
              EndsWith("\n2\n"));
}

TEST_F(StoreTest, LeavesTheIndexTheTreeAndTheBranchesAlone) {
  const std::string state =
      "md5sum .git/index .git/config file; git for-each-ref refs/heads refs/remotes refs/tags; ls "
      ".git";
  ASSERT_EQ(
      Work(
          "git config core.splitIndex true; echo 1 > file; git add file; echo 2 > file; mkdir sub"),
      "0 ");
  const std::string before = Work(state);
  EXPECT_THAT(
      Work("cd sub; results 100 | benchsieve history add - && benchsieve history push && "
           "benchsieve history pull && "
           "benchsieve history accept --reason why && benchsieve convert history:HEAD"),
      AllOf(StartsWith("0 "), HasSubstr("tracked files have changed"), HasSubstr("BenchmarkSort")));
  EXPECT_EQ(Work(state), before);
}

TEST_F(StoreTest, WorksInALinkedWorktree) {
  EXPECT_THAT(Work("git worktree add -q ../linked && cd ../linked && measure 123 && cd ../work && "
                   "benchsieve convert history:linked"),
              HasSubstr("BenchmarkSort 1 123 ns/op"));
}

TEST_F(StoreTest, EightShallowClonesRaceAndEveryResultIsKept) {
  EXPECT_EQ(Top(R"sh(
    (cd work; commit second; git push -q origin main)
    for n in 1 2 3 4 5 6 7 8; do git clone -q --depth 1 "file://$top/origin" clone$n; done
    for n in 1 2 3 4 5 6 7 8; do
      (cd clone$n; for run in 1 2; do
        { results $n$run | benchsieve history add - && benchsieve history push; } 2>log || cat log
      done) &
    done; wait
    cd work; benchsieve history pull
    benchsieve convert history:HEAD | awk '/Sort/ && $3 !~ /\./ { print $3 }' | sort | xargs)sh"),
            "0 received 16 files from origin\n11 12 21 22 31 32 41 42 51 52 61 62 71 72 81 82\n");
}

TEST_F(StoreTest, AddsRaceInOneClone) {
  EXPECT_EQ(Work("for n in 1 2 3 4 5 6 7 8; do results $n | benchsieve history add - 2>/dev/null & "
                 "done; wait; stored"),
            "0 8\n");
}

// A stand-in for git kills the whole job just before the Nth call, for each N in turn.
TEST_F(StoreTest, AKillAtAnyStepOfAddLosesNothing) {
  Write("bin/git", R"sh(#!/bin/bash
    echo >> "$CALLS"; (($(wc -l < "$CALLS") == LIMIT)) && kill -9 0
    exec "$REAL_GIT" "$@")sh");
  EXPECT_THAT(Work(R"sh(
    measure 100; chmod +x ../bin/git; results 200 > ../new; export REAL_GIT=$(command -v git) CALLS=$top/calls TMPDIR=$top
    for ((LIMIT = 1; ; ++LIMIT)); do
      : > "$CALLS"
      { LIMIT=$LIMIT PATH=$top/bin:$PATH setsid -w benchsieve history add ../new; } 2>/dev/null && break
      [[ $(benchsieve convert history:HEAD | grep -c Sort) == 5 ]] || echo "lost at $LIMIT"
    done
    ((LIMIT > 8)) && stored && git fsck --no-dangling)sh"),
              "0 2\n");
}

TEST_F(StoreTest, AFailedWriteIsAnErrorAndLosesNothing) {
  ASSERT_EQ(Work("measure 100; for i in $(seq 3000); do echo \"BenchmarkB$i 1 $RANDOM$RANDOM "
                 "ns/op\"; done > ../large"),
            "0 ");
  EXPECT_THAT(Work("(ulimit -f 4; benchsieve history add ../large)"), StartsWith("2 benchsieve: "));
  EXPECT_EQ(Work("stored; benchsieve history add ../large 2>/dev/null; stored"), "0 1\n2\n");
}

TEST_F(StoreTest, AFullDiskIsAnErrorAndLosesNothing) {
  if (Top("mkdir disk; unshare -rm mount -t tmpfs none disk") != "0 ")
    GTEST_SKIP() << "cannot mount a small disk";
  // One more page is free at each try, so the disk runs out at each step in turn.
  Write("fill", R"sh(
    mount -t tmpfs -o size=1m none ../disk; cp -r . ../disk/work; cd ../disk/work
    cat /dev/zero > ../filler 2>/dev/null; failures=0
    until benchsieve history add ../../new 2>../../log; do
      ((++failures < 50)) || exit 1
      [[ $(benchsieve convert history:HEAD | grep -c Sort) == 5 ]] || echo lost
      truncate -s -4096 ../filler
    done
    ((failures > 3)) && benchsieve convert history:HEAD | grep -c Sort)sh");
  EXPECT_EQ(Work("measure 100; results 200 > ../new; unshare -rm bash ../fill"), "0 10\n");
}

TEST_F(StoreTest, ARewrittenBranchKeepsItsResults) {
  ASSERT_EQ(Work("measure 100; measure 150"), "0 ");
  const std::string old = Hash("HEAD");
  ASSERT_EQ(Work("git reset -q --hard HEAD~; commit again; git reflog expire --expire=now --all; "
                 "git gc -q --prune=now"),
            "0 ");
  EXPECT_THAT(
      Work("benchsieve convert history:HEAD"),
      AllOf(HasSubstr(Hash("HEAD~") + ", 1 commit before HEAD\n"), HasSubstr("Sort 1 100 ")));
  EXPECT_THAT(Work("benchsieve history list"),
              AllOf(HasSubstr(old), HasSubstr("(not in this clone)")));
  EXPECT_THAT(Work("benchsieve history add --commit HEAD history:" + old +
                   " && benchsieve convert history:HEAD"),
              HasSubstr("Sort 1 150 "));
}

TEST_F(StoreTest, ARemoteStoreThatWasResetGetsItsFilesBack) {
  EXPECT_THAT(Work(R"sh(measure 100; measure 101; benchsieve history push
    git -C ../origin update-ref -d refs/benchsieve/history
    git clone -q ../origin ../other; (cd ../other; measure 102; benchsieve history push)
    benchsieve history push; cd ../origin; stored)sh"),
              EndsWith("sent 2 files to origin, and received 1\n3\n"));
}

TEST_F(StoreTest, ADamagedFileIsNamedSkippedAndMendedByAMerge) {
  ASSERT_THAT(Work("measure 100; measure 150; benchsieve history push; echo 'BenchmarkSort 1 9 "
                   "ns/op' | tamper $(path_of HEAD); "
                   "echo hello | tamper notes.txt"),
              StartsWith("0 "));
  for (const std::string input : {"history:HEAD", "history:"}) {
    EXPECT_THAT(Work("benchsieve convert " + input),
                AllOf(StartsWith("0 "), HasSubstr(Hash("HEAD")), HasSubstr(".txt: is damaged"),
                      HasSubstr("history:notes.txt: is no file of a history"),
                      HasSubstr("Sort 1 100 "), Not(HasSubstr("Sort 1 9 "))));
  }
  EXPECT_THAT(Work("benchsieve history pull; benchsieve convert history:HEAD"),
              AllOf(HasSubstr("Sort 1 150 "), Not(HasSubstr("damaged"))));
}

TEST_F(StoreTest, ALostOrCorruptObjectCostsOnlyItsFile) {
  ASSERT_EQ(Work(R"sh(measure 100; measure 110; measure 120
    object() { local id; id=$(basename "$(path_of "$1")" .txt); echo ".git/objects/${id:0:2}/${id:2}"; }
    rm -f "$(object HEAD)"; chmod +w "$(object HEAD~)"; truncate -s 60 "$(object HEAD~)")sh"),
            "0 ");
  EXPECT_THAT(Work("benchsieve convert history:"),
              AllOf(StartsWith("0 "), HasSubstr("git cannot read it"), HasSubstr("Sort 1 100 ")));
  EXPECT_THAT(Work("results 130 | benchsieve history add - && benchsieve history push"),
              EndsWith("sent 2 files to origin\n"));
}

TEST_F(StoreTest, ANewerFormatIsRefusedHereAndOnTheRemote) {
  ASSERT_EQ(Work("measure 100; echo 'benchsieve history 2' | tamper FORMAT; git push -q origin "
                 "refs/benchsieve/history"),
            "0 ");
  for (const char* line : {"results 1 | benchsieve history add -", "benchsieve history list",
                           "benchsieve trend history:", "benchsieve history push",
                           "git update-ref -d refs/benchsieve/history; benchsieve history pull",
                           "measure 100; benchsieve history push"}) {
    EXPECT_THAT(Work(line), AllOf(StartsWith("2 "),
                                  HasSubstr("format version 2, which needs a newer benchsieve")))
        << line;
  }
}

TEST_F(StoreTest, ARefusedPushSaysSoAndKeepsTheResults) {
  Write("origin/hooks/pre-receive", "#!/bin/sh\necho no access; exit 1\n");
  EXPECT_THAT(Work("chmod +x ../origin/hooks/pre-receive; measure 100; benchsieve history push"),
              AllOf(StartsWith("2 benchsieve: origin refused the push"), HasSubstr("fork"),
                    HasSubstr("no access")));
  EXPECT_EQ(Work("benchsieve history pull; stored"), "0 origin has no history yet\n1\n");
}

TEST_F(StoreTest, ImportFilesEachCommitOnceAndKeepsUnknownHashes) {
  ASSERT_EQ(Work(R"sh(commit second; git tag v2
    { echo 'Unit ns/op assume=exact'; echo "commit: $(git rev-parse --short HEAD~)"; results 100; echo 'commit: v2'; results 110; } > ../past)sh"),
            "0 ");
  EXPECT_EQ(Work("benchsieve history import ../past"), "0 stored the results of 2 commits\n");
  EXPECT_THAT(Work("benchsieve convert history:v2"),
              AllOf(HasSubstr("Unit ns/op assume=exact"), HasSubstr("Sort 1 110 "),
                    Not(HasSubstr("Sort 1 100 "))));
  EXPECT_THAT(Work("{ echo 'commit: abcdef12'; results 120; } >> ../past; benchsieve history "
                   "import ../past"),
              AllOf(HasSubstr("this clone lacks 1 commit"),
                    EndsWith("stored the results of 1 commit; those of 2 were there already\n")));
  EXPECT_THAT(Work("benchsieve convert history:abcdef12"), HasSubstr("Sort 1 120 "));
  EXPECT_THAT(Work("benchsieve history add ../past"),
              AllOf(StartsWith("2 "), HasSubstr("history import")));
  EXPECT_THAT(Work("results 1 | benchsieve history import -"),
              AllOf(StartsWith("2 "), HasSubstr("name no commit")));
  EXPECT_THAT(Work("{ echo 'commit: nightly'; results 1; } | benchsieve history import -"),
              AllOf(StartsWith("2 "), HasSubstr("no commit \"nightly\"")));
}

TEST_F(StoreTest, ListCountsByCommit) {
  ASSERT_EQ(Work("measure 100; measure 101 beta"), "0 ");
  EXPECT_THAT(
      Work("benchsieve history list"),
      AllOf(HasSubstr(Hash("HEAD~") + "           2       10  alpha    at 100\n" + Hash("HEAD")),
            HasSubstr("2 commits on 2 machines, in 2 files")));
}

TEST_F(StoreTest, BadCallsSayWhatToType) {
  EXPECT_THAT(Work("benchsieve history ad"),
              HasSubstr("use add, import, push, pull, list or accept"));
  EXPECT_THAT(Work("benchsieve history push --commit HEAD"),
              StartsWith("2 benchsieve: history push takes no --commit"));
  EXPECT_THAT(Work("benchsieve history accept"), HasSubstr("needs --reason"));
  EXPECT_THAT(Top("GIT_CEILING_DIRECTORIES=$top/.. benchsieve history list"),
              HasSubstr("kept in a git repository"));
}

TEST(CommitPage, FollowsTheHostAndNeverHoldsCredentials) {
  const std::pair<std::string_view, std::string_view> cases[] = {
      {"https://user:p@ss@github.com/team/shop.git", "https://github.com/team/shop/commit/"},
      {"git@github.com:team/shop.git", "https://github.com/team/shop/commit/"},
      {"ssh://git@gitlab.example.org:2222/a/b/shop",
       "https://gitlab.example.org/a/b/shop/-/commit/"},
      {"http://git.example.org:3000/team/shop/", "http://git.example.org:3000/team/shop/commit/"},
      {"git@bitbucket.org:team/shop.git", "https://bitbucket.org/team/shop/commits/"},
      {"https://example.org/shop?token=secret", ""},
      {"javascript:alert(1)", ""},
      {"file:///srv/shop.git", ""},
      {"../shop", ""}};
  for (const auto& [url, page] : cases) EXPECT_EQ(git::CommitPageOf(url), page) << url;
}

}  // namespace
}  // namespace benchsieve
