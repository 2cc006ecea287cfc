#include <random>

#include "absl/strings/str_format.h"
#include "gmock/gmock.h"
#include "tests/support/cli.h"

namespace benchsieve {
namespace {

class LargeInput : public CliTest {
 protected:
  // About 1.3 MB, and so ten blocks, with changes of configuration and faults among them.
  static std::string Results(unsigned seed) {
    std::mt19937 random(seed);
    std::string text;
    for (int line = 0; line < 24'000; ++line) {
      if (line % 5000 == 0) absl::StrAppendFormat(&text, "pkg: p%d\n", line);
      if (line % 7001 == 0) text += "BenchmarkOdd 1 NaN ns/op\n";
      absl::StrAppendFormat(&text, "BenchmarkGet/n=%-6d\t%8d\t%8.1f ns/op\t%4d B/op\n", line / 12,
                            random() % 100'000, 100 + static_cast<double>(random() % 99) / 10, 64);
    }
    return text;
  }
};

TEST_F(LargeInput, GivesTheSameOutputOnAnyNumberOfThreads) {
  Write("old", Results(1));
  // Its late fault sends it back to be repaired.
  Write("new", Results(2) + "\x1b[1mBenchmarkBold 1 2 ns/op\x1b[0m\n" + Results(3));
  for (const std::string call : {"compare --interval", "gate --format json", "filter .unit:B/op"}) {
    const CliResult alone = Shell("benchsieve " + call + " --jobs 1 old new");
    EXPECT_EQ(alone.status, 0) << alone.err;
    EXPECT_GT(alone.out.size(), 100'000) << call;
    for (const char* jobs : {"2", "7"}) {
      const CliResult shared = Shell("benchsieve " + call + " old new --jobs " + jobs);
      EXPECT_TRUE(shared.out == alone.out) << call << " on " << jobs;
      EXPECT_EQ(shared.err, alone.err);
    }
  }
  EXPECT_EQ(Refusal({"--jobs", "0", "old"}),
            "benchsieve: --jobs: \"0\" is not a whole number from 1 up\n");
}

TEST_F(LargeInput, FilesOfOtherFormatsReadTogetherAsTheyDoOneByOne) {
  std::mt19937 random(1);
  // More files than are parsed at once, with a warning in each table, and Go's text among them.
  for (int file = 100; file < 170; ++file) {
    std::string text = file % 9 == 0 ? "" : "name,time_ns\nodd,inf\n";
    for (int row = 0; row < 300; ++row) {
      const auto time = 100 + random() % 9;
      text += file % 9 == 0 ? absl::StrFormat("BenchmarkOp%d 1 %d ns/op\n", row % 7, time)
                            : absl::StrFormat("op%d,%d\n", row % 7, time);
    }
    Write(absl::StrFormat("r%d", file), text);
  }
  const CliResult one_by_one = Shell("for file in r1*; do benchsieve convert $file; done");
  for (const std::string jobs : {"1", "2", "7"}) {
    const CliResult together = Shell("benchsieve convert r1* --jobs " + jobs);
    EXPECT_TRUE(together.out == one_by_one.out) << jobs;
    EXPECT_EQ(together.err, one_by_one.err);
  }
  const std::string gate = "benchsieve gate --format json 'r1[0-2]*' 'r1[3-6]*' --jobs ";
  EXPECT_THAT(Shell(gate + "7").out,
              testing::AllOf(Shell(gate + "1").out, testing::HasSubstr("Op6")));

  // The first error in the order of the arguments is the one that counts.
  Write("bad1", "name,time_ns\na,1\nb\n");
  Write("bad2", "{\n");
  EXPECT_THAT(Refusal({"convert", "--jobs", "7", "r108", "bad1", "bad2"}),
              testing::HasSubstr("bad1:3: "));
}

TEST_F(LargeInput, ShowsProgressOnlyOnATerminalAndClearsIt) {
  Write("old", Results(1));
  const std::string slow = "{ cat old; sleep 1.2; cat old; } | benchsieve filter .name:None";
  const CliResult outcome =
      Shell("(" + slow + ") 2>piped & TERM=xterm script -qec '" + slow + "' /dev/null; wait");
  EXPECT_THAT(outcome.out, testing::HasSubstr("\rread 1 MB\x1b[K"));
  EXPECT_THAT(outcome.out, testing::EndsWith("\r\x1b[K"));
  EXPECT_EQ(folder().Read("piped"), "");
}

}  // namespace
}  // namespace benchsieve
