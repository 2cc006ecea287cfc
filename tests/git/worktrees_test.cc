// Worktrees outside the checkout, on real repositories.
#include "git/worktrees.h"

#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>

#include "io/glob.h"
#include "tests/support/cli.h"

namespace benchsieve::git {
namespace {

class WorktreesTest : public CliTest {
 protected:
  void SetUp() override {
    setenv("XDG_CACHE_HOME", (folder().path() + "/cache").c_str(), 1);
    Write("gitconfig", "[user]\nname=t\nemail=t@example.org\n[protocol \"file\"]\nallow=always\n");
    setenv("GIT_CONFIG_GLOBAL", (folder().path() + "/gitconfig").c_str(), 1);
    Do("for r in inner lib repo; do git init -qb main $r; echo $r >$r/file; git -C $r add .; "
       "git -C $r commit -qm first; done");
  }

  void TearDown() override {
    unsetenv("XDG_CACHE_HOME");
    unsetenv("GIT_CONFIG_GLOBAL");
  }

  std::string Do(const std::string& script) {
    const CliResult outcome =
        Shell("set -e; export GIT_CONFIG_GLOBAL=" + folder().path() + "/gitconfig; " + script);
    EXPECT_EQ(outcome.status, 0) << script << '\n' << outcome.err;
    return outcome.out;
  }

  void AddSubmodules() {
    Do("cd lib; git submodule -q add ../inner; git commit -qm inner; cd ../repo; "
       "git submodule -q add ../lib; git commit -qm lib; git submodule -q update --init "
       "--recursive");
  }

  const Repository repository_{folder().path() + "/repo"};
};

TEST_F(WorktreesTest, TheCopyHasTheUsersFilesButNotTheIgnoredOnes) {
  AddSubmodules();
  Do("cd repo; mkdir was; touch gone was/folder; git add .; git commit -qm more; "
     "echo staged >new; git add new; echo edited >file; rm -r gone was; ln -s lib was; "
     "echo junk >.gitignore; touch junk; echo loose >'un tracked'; chmod +x new; "
     "echo deep >lib/inner/file");
  const std::string before = Do("git -C repo status --short");
  Worktrees worktrees(repository_);
  const std::string base = worktrees.AddOutside("HEAD").value();
  const std::string copy = worktrees.AddCopyOfWorkingTree().value();
  EXPECT_EQ(base.size(), copy.size());
  EXPECT_THAT(copy, testing::HasSubstr("/cache/"));
  EXPECT_EQ(Do("cd " + copy + "; test -x new; test -L was; ls; cat file new un* lib/inner/file"),
            "file\nlib\nnew\nun tracked\nwas\nedited\nstaged\nloose\ndeep\n");
  EXPECT_EQ(Do("git -C " + copy + " status --short"), before);
  EXPECT_EQ(Do("cd " + base + "; cat file lib/inner/file"), "repo\ninner\n");
  EXPECT_EQ(Do("git -C repo status --short"), before);
}

TEST_F(WorktreesTest, SubmodulesLeaveEveryConfigurationAsItIs) {
  AddSubmodules();
  Do("git clone -q repo none; git clone -q repo half; git -C half submodule -q update --init");
  for (const std::string clone : {"repo", "none", "half"}) {
    const std::string state =
        "find " + clone + "/.git -name 'config*' -o -name gitdir | sort | " + "xargs tail -v -n99";
    const std::string before = Do(state);
    {
      const Repository repository(folder().path() + "/" + clone);
      Worktrees worktrees(repository);
      const absl::StatusOr<std::string> top = worktrees.AddOutside("HEAD");
      ASSERT_TRUE(top.ok()) << top.status();
      EXPECT_EQ(Do("cat " + *top + "/lib/inner/file"), "inner\n");
    }
    EXPECT_EQ(Do(state), before);
  }
}

TEST_F(WorktreesTest, ASubmoduleThatTheUserLacksNeedNotBeFetchable) {
  AddSubmodules();
  Do("git clone -q repo none; rm -rf lib");
  const Repository repository(folder().path() + "/none");
  Worktrees worktrees(repository);
  EXPECT_EQ(Do("cd " + worktrees.AddOutside("HEAD").value() + "; cat file; ls lib"), "repo\n");
}

TEST_F(WorktreesTest, AMoveKeepsBuiltFilesAndTakesSubmodulesAlong) {
  AddSubmodules();
  Do("cd repo; echo 2 >file; git commit -qam second; echo 3 >lib/file; git -C lib commit -qam "
     "third; git commit -qam third");
  const auto hash = [&](const std::string& name) {
    return repository_.Git({"rev-parse", name}).value();
  };
  Worktrees worktrees(repository_);
  const std::string top = worktrees.AddOutside("HEAD~2").value();
  Do("echo kept >" + top + "/built");
  ASSERT_TRUE(worktrees.Move(top, hash("HEAD~"), /*afresh=*/false).ok());
  EXPECT_EQ(Do("cd " + top + "; cat file built"), "2\nkept\n");
  ASSERT_TRUE(worktrees.Move(top, hash("HEAD"), /*afresh=*/false).ok());
  EXPECT_EQ(Do("cd " + top + "; cat lib/file lib/inner/file"), "3\ninner\n");
}

TEST_F(WorktreesTest, SiblingsResolveOnlyIfAManifestNamesThem) {
  Do("cd repo; mkdir go; echo 'replace x => ../../lib' >go/go.mod");
  {
    Worktrees worktrees(repository_);
    EXPECT_FALSE(PathExists(worktrees.AddOutside("HEAD").value() + "/../lib"));
    EXPECT_TRUE(PathExists(worktrees.AddCopyOfWorkingTree().value() + "/../lib/file"));
  }
  EXPECT_EQ(Do("cat lib/file"), "lib\n");
}

TEST_F(WorktreesTest, AKilledRunIsClearedAndALiveOneIsNot) {
  Worktrees live(repository_);
  const std::string kept = live.AddOutside("HEAD").value();
  if (fork() == 0) {
    const Repository other(folder().path() + "/lib");
    Worktrees killed(other);
    _exit(killed.AddOutside("HEAD").ok() ? 0 : 1);
  }
  wait(nullptr);
  EXPECT_EQ(Do("git -C lib worktree list | wc -l"), "2\n");
  EXPECT_TRUE(Worktrees(repository_).NewScratchFolder().ok());
  EXPECT_EQ(Do("git -C lib worktree list | wc -l; ls cache/*"), "1\n1\n1.lock\n2.lock\n");
  EXPECT_TRUE(PathExists(kept + "/file"));
}

}  // namespace
}  // namespace benchsieve::git
