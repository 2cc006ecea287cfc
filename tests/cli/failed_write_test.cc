// A write that fails is an error, and leaves nothing that looks whole. `ulimit -f` stands in for a
// disk that fills up in the middle of a file.

#include "gmock/gmock.h"
#include "tests/support/cli.h"
#include "text/strings.h"

namespace benchsieve {
namespace {

class FailedWrite : public CliTest {
 protected:
  // No file may pass 1 KiB. Standard output goes to a pipe unless `line` redirects it.
  void ExpectFails(const std::string& line, const std::string& message) const {
    const CliResult outcome =
        Shell(Concat("set -o pipefail; (ulimit -f 1; ", line, ") 2>&1 | tail -c 1000"));
    EXPECT_EQ(outcome.status, 2) << line;
    EXPECT_THAT(outcome.out, testing::HasSubstr(message)) << line;
  }
};

TEST_F(FailedWrite, IsAnErrorOfEveryCommand) {
  for (const char* call :
       {"--help", "--version", "testdata/old.txt", "gate testdata/old.txt testdata/new.txt",
        "fit testdata/fit/go.txt", "trend testdata/trend/history.txt", "convert testdata/old.txt",
        "filter '*' testdata/old.txt", "extract wrk testdata/extract/wrk.log",
        "run --rounds 1 -o - true", "run --check true"}) {
    ExpectFails(Concat("benchsieve ", call, " > /dev/full"),
                "benchsieve: standard output: cannot write: No space left on device\n");
  }
}

TEST_F(FailedWrite, TakesBackWhatWentToARedirectedFile) {
  const std::string message = "standard output: cannot write: File too large";
  ExpectFails("benchsieve filter '*' testdata/old.txt > cut", message);
  EXPECT_EQ(folder().Read("cut"), "");
  Write("history", "BenchmarkA 1 1 ns/op\n");
  ExpectFails("benchsieve convert testdata/old.txt >> history", message);
  EXPECT_EQ(folder().Read("history"), "BenchmarkA 1 1 ns/op\n");
}

TEST_F(FailedWrite, KeepsTheFileThatWasThere) {
  Write("out/file.svg", "before");
  Shell("ln -s file.svg out/link.svg; ln -s /dev/full full.svg");
  for (const char* call :
       {"gate testdata/old.txt testdata/new.txt --save json=", "fit testdata/fit/go.txt --plot ",
        "trend testdata/trend/history.txt --save html="}) {
    for (const char* path : {"out/file.svg", "out/link.svg", "out/new.svg", "full.svg"}) {
      ExpectFails(Concat("benchsieve ", call, path), Concat(path, ": cannot write: "));
    }
  }
  EXPECT_EQ(Shell("ls out; cat out/file.svg").out, "file.svg\nlink.svg\nbefore");
}

TEST_F(FailedWrite, LeavesNoHalfOfAJobSummary) {
  Write("summary", std::string(1000, 'x'));
  const CliResult outcome = Shell(
      "(ulimit -f 1; GITHUB_ACTIONS=true GITHUB_STEP_SUMMARY=summary "
      "benchsieve gate testdata/old.txt testdata/old.txt) 2>&1 | cat");
  EXPECT_THAT(outcome.out, testing::HasSubstr("no job summary: summary: cannot write"));
  EXPECT_EQ(folder().Read("summary"), std::string(1000, 'x'));
}

TEST_F(FailedWrite, LeavesWholeSamplesThatARunCanGoOnFrom) {
  ExpectFails("benchsieve run --rounds 20 -o out true", "cannot write: File too large");
  EXPECT_THAT(Shell("tail -n 1 out/*.txt").out, testing::StartsWith("# done round="));
  EXPECT_EQ(Run({"run", "--resume", "out"}).status, 0);
  EXPECT_EQ(Shell("grep -c ^Benchmark out/*.txt").out, "20\n");
}

TEST_F(FailedWrite, OfATemporaryFileGivesNoResults) {
  // More than is held in memory.
  Shell("yes Benchmark" + std::string(5000, 'A') + " 1 1 ns/op | head -n 1000 | gzip -1 > big");
  // The numbers of its lines are more than `filter` holds, though they pack into a small file.
  Shell("yes \"BenchmarkA 1$(printf ' 1 u%.0s' {1..60})\" | head -n 150000 | gzip -1 > many");
  for (const char* line : {"benchsieve convert big", "benchsieve filter '*' many",
                           "{ zcat big; printf '\\e[0m\\n'; } | benchsieve -"}) {
    const CliResult outcome = Shell(Concat("set -o pipefail; (ulimit -f 1; ", line, ") | wc -c"));
    EXPECT_EQ(outcome.status, 2) << line;
    EXPECT_EQ(outcome.out, "0\n") << line;
    EXPECT_THAT(outcome.err, testing::HasSubstr("cannot write a temporary file (TMPDIR")) << line;
  }
}

using SavedFile = CliTest;

TEST_F(SavedFile, KeepsLinksAndPermissionsAndMayBeStandardOutput) {
  const std::string save = "benchsieve gate testdata/old.txt testdata/old.txt --save junit=";
  EXPECT_EQ(Shell("touch file; chmod 600 file; ln -s file link; " + save +
                  "link >/dev/null; stat -c '%a %F' file link")
                .out,
            "600 regular file\n777 symbolic link\n");
  EXPECT_THAT(Shell(save + "/dev/stderr").err, testing::StartsWith("<?xml"));
}

}  // namespace
}  // namespace benchsieve
