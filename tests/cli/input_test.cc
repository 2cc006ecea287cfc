#include "tests/support/cli.h"
#include "tests/support/samples.h"
#include "tests/support/saving.h"

namespace benchsieve {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

class InputTest : public CliTest {
 protected:
  CliResult Compare(const std::string& base, const std::string& next,
                    std::vector<std::string> arguments = {}) const {
    Write("a", base);
    Write("b", next);
    arguments.insert(arguments.end(), {"a", "b"});
    return Run(arguments);
  }

  const std::string fast_ = SteadyLines("X-8", 100);
  const std::string slow_ = SteadyLines("X-8", 200);
};

TEST_F(InputTest, APackedPipeIsRepairedToo) {
  const std::string clean = Compare(fast_, slow_).out;
  Write("b", Gzip(slow_ + "\x1b[32mPASS\n"));
  EXPECT_EQ(Shell("cat b | benchsieve a b=-").out, clean);
}

TEST_F(InputTest, LogLinesSplitNothing) {
  const std::string clean = Compare("go: 1.22\n" + fast_, "go: 1.22\n" + slow_).out;
  const CliResult noisy =
      Compare("go: 1.22\n" + fast_, "go: 1.22\nmake[1]: in\ngo: downloading x\n" + slow_);
  EXPECT_EQ(noisy.out, clean);
  EXPECT_THAT(noisy.err, AllOf(HasSubstr("b:2: \"make[1]: in\" looks like a log line"),
                               HasSubstr("b:3: \"go: ")));
  EXPECT_THAT(Compare(fast_, "n: 1\nBenchmarkX-8 \tn: 2\n1 200 ns/op\n" + slow_).out,
              HasSubstr("n=10+11"));
}

TEST_F(InputTest, OutputGluedToAPanicIsNoKey) {
  EXPECT_THAT(Compare(fast_, "oopspanic: boom\n\ngoroutine 1 [running]:\n" + slow_).out,
              HasSubstr("+100.00%"));
}

TEST_F(InputTest, ALogWordIsAKeyIfItIsConstantOrNamed) {
  const CliResult constant = Compare("debug: on  \n" + fast_, "debug: on\n" + slow_);
  EXPECT_THAT(constant.out, AllOf(StartsWith("debug: on  \n"), HasSubstr("+100.00%")));
  const CliResult named = Compare("debug: on\n" + fast_, "debug: off\n" + slow_, {"-col", "debug"});
  EXPECT_THAT(named.out, AllOf(HasSubstr("off"), HasSubstr("+100.00%")));
  EXPECT_EQ(constant.err + named.err, "");
}

TEST_F(InputTest, TheGateDropsLogLinesToo) {
  const std::string clean = Compare(fast_, slow_ + slow_, {"gate"}).out;
  const CliResult outcome = Compare(fast_, slow_ + "warning: hot\n" + slow_, {"gate"});
  EXPECT_EQ(outcome.out, clean);
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, StartsWith("b:11: \"warning: hot\" looks like a log line"));
}

TEST_F(InputTest, AFailureAloneFailsTheGate) {
  for (const char* failed : {"12:00:01 FAIL\tp [build failed]\n", "12:00:01 panic: boom\n",
                             R"({"Action":"output","Output":"--- FAIL: BenchmarkX\n"})"}) {
    EXPECT_EQ(Compare(fast_, failed, {"gate"}).status, 1) << failed;
  }
}

TEST_F(InputTest, HintsSayWhyTwoFilesDidNotMeet) {
  const std::string base = "cpu: one\nnote: n\n" + fast_,
                    next = "\ncpu: two\n" + SteadyLines("X-4", 200);
  EXPECT_EQ(
      Compare(base, next).err,
      "b:2: cpu is \"two\" here but \"one\" in a, so their results are in separate tables; to "
      "compare them, pass --ignore cpu\n"
      "a:2: note is \"n\" here but not set in b, so their results are in separate tables; to "
      "compare them, pass --ignore note\n"
      "b: no name is the same as in a, because the number of cores differs (\"X-4\" and "
      "\"X-8\"); to compare them, pass --ignore /gomaxprocs\n");
  EXPECT_EQ(Compare(base, next, {"-ignore", "cpu,note,/gomaxprocs"}).err, "");
  EXPECT_EQ(Compare(base, next, {"-table", "cpu"}).err, "");
  EXPECT_EQ(Compare("pkg: p\n" + fast_, "pkg: q\nk: v\n" + slow_).err, "");
  const std::string both = "k: 1\n" + fast_ + "k: 2\n" + fast_;
  EXPECT_EQ(Compare(both, both).err, "");
}

TEST_F(InputTest, OldFlagsWorkOrAreRefusedByName) {
  const std::string base = "k: v\n" + fast_;
  EXPECT_EQ(Compare(base, base, {"-geomean", "-delta-test=utest", "-csv", "-split", ""}).out,
            Compare(base, base, {"--format", "csv", "--table", ""}).out);
  EXPECT_THAT(Refusal({"-delta-test", "ttest", "a"}),
              AllOf(HasSubstr("--delta-test"), HasSubstr("utest")));
  EXPECT_THAT(Refusal({"-delta-test", "none", "a"}), HasSubstr("--interval"));
  EXPECT_THAT(Refusal({"-norange", "a"}), HasSubstr("--norange: "));
  EXPECT_THAT(Output({"compare", "--help"}), Not(HasSubstr("norange")));
}

}  // namespace
}  // namespace benchsieve
