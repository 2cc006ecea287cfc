// The wrapper of git, on a real repository.
#include "git/repository.h"

#include <cstdlib>

#include "git/revisions.h"
#include "git/worktrees.h"
#include "io/glob.h"
#include "tests/support/cli.h"

namespace benchsieve::git {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

class RepositoryTest : public CliTest {
 protected:
  void SetUp() override {
    Write("repo/sub/file", "1\n");
    const CliResult made = Shell(
        "cd repo && git init -qb main && git add . && "
        "git -c user.name=t -c user.email=t@example.org commit -qm first && git rev-parse HEAD");
    ASSERT_EQ(made.status, 0) << made.err;
    head_ = made.out.substr(0, made.out.size() - 1);
  }

  const std::string directory_ = folder().path() + "/repo/sub";
  const Repository repository_{directory_};
  std::string head_;
};

TEST_F(RepositoryTest, PassesInputAndKeepsWarningsOutOfTheAnswer) {
  ASSERT_EQ(Shell("git -C repo tag main").status, 0);  // Git warns that `main` is now ambiguous.
  EXPECT_EQ(
      repository_.Git({"cat-file", "--batch-check=%(objectname)"}, {.input = "main\n"}).value(),
      head_);
}

TEST_F(RepositoryTest, AFailureHasTheCommandAndGitsMessage) {
  EXPECT_THAT(MessageOf(repository_.Git({"cat-file", "-t", "absent"}).status()),
              AllOf(StartsWith("`git cat-file -t absent` failed: "), HasSubstr("absent")));
}

TEST_F(RepositoryTest, TheVariablesOfAHookAreIgnored) {
  const char* const names[] = {"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"};
  for (const char* name : names) setenv(name, (folder().path() + "/absent").c_str(), 1);
  const absl::StatusOr<std::string> files = repository_.Git({"ls-files"});
  for (const char* name : names) unsetenv(name);
  EXPECT_EQ(files.value(), "file");
}

TEST_F(RepositoryTest, WorktreesAreRemovedEvenAfterAnInterruption) {
  bool interrupted = false;
  const Repository repository(directory_,
                              [&](const ProcessRequest& request) -> absl::StatusOr<ProcessReply> {
                                if (interrupted && !request.is_cleanup)
                                  return ProcessReply{.failure = "was interrupted"};
                                return RunAndWait(request);
                              });
  const std::string path = folder().path() + "/worktrees/1";
  {
    Worktrees worktrees(repository);
    ASSERT_TRUE(worktrees.Add(path, ResolveRevision(repository, "main").value()).ok());
    EXPECT_TRUE(PathExists(worktrees.MatchingDirectory(path).value() + "/file"));
    interrupted = true;
  }
  EXPECT_FALSE(PathExists(path));
  EXPECT_EQ(Shell("git -C repo worktree list | wc -l").out, "1\n");
}

}  // namespace
}  // namespace benchsieve::git
