// What a release wrote must open in every later one. Each has a folder in testdata/stored, whose
// files never change.

#include "io/glob.h"
#include "tests/support/cli.h"
#include "text/strings.h"

namespace benchsieve {
namespace {

class StoredTest : public CliTest {
 protected:
  void SetUp() override { ASSERT_FALSE(releases_.empty()); }

  const std::vector<std::string> releases_ = ExpandGlob("testdata/stored/*");
};

TEST_F(StoredTest, ResultsOfEveryFormatOpenWhole) {
  for (const std::string& release : releases_) {
    const std::string text = folder().Read(release + "/results.txt");
    for (const char* ending : {"txt", "json", "csv", "sddf", "sddfb"}) {
      const CliResult outcome = Run({"convert", release + "/results." + ending});
      EXPECT_EQ(outcome.status, 0) << release << ' ' << ending;
      EXPECT_EQ(outcome.out, text) << release << ' ' << ending;
    }
  }
}

TEST_F(StoredTest, ExperimentsResumeWithAllTheirSamples) {
  for (const std::string& release : releases_) {
    const std::string saved = release + "/experiment";
    const CliResult outcome =
        Shell(Concat("rm -rf copy; cp -rL ", saved,
                     " copy && benchsieve run --resume copy && diff -x .lock copy ", saved));
    EXPECT_EQ(outcome.status, 0) << release << ": " << outcome.err;
    EXPECT_THAT(outcome.out, testing::HasSubstr("(2 inconclusive)")) << release;
  }
}

// `history.git-export` is what `git fast-export` printed for a branch and its store.
TEST_F(StoredTest, HistoriesOpenWithTheirPairsAndAcceptances) {
  const std::vector<std::string> exports = ExpandGlob("testdata/stored/*/history.git-export");
  ASSERT_FALSE(exports.empty());
  for (const std::string& path : exports) {
    const CliResult converted = Shell(
        Concat("rm -rf repo; git init -q -b main repo && cd repo && git fast-import --quiet < ../",
               path, " && benchsieve convert history:"));
    EXPECT_EQ(converted.out, folder().Read(path.substr(0, path.rfind('.')) + ".txt")) << path;
    EXPECT_EQ(converted.err, "") << path;
    EXPECT_THAT(Shell("cd repo && benchsieve trend history:").out,
                testing::AllOf(testing::HasSubstr("accepted: It keeps an index"),
                               testing::HasSubstr("Measured in pairs")))
        << path;
  }
}

}  // namespace
}  // namespace benchsieve
