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

}  // namespace
}  // namespace benchsieve
