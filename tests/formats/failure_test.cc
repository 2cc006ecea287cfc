// A crash or a throw reaches the gate as a failure, and does not cost the rest of the file.

#include "tests/formats/reading.h"
#include "tests/support/cli.h"

namespace benchsieve::formats {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

// The lines that tell of failures, without Go's dashes.
std::vector<std::string> FailuresIn(std::string_view records) {
  std::vector<std::string> failures;
  for (std::string_view line : Split(records, '\n')) {
    if (ConsumePrefix(line, "--- FAIL: Benchmark") || line.starts_with("FAIL\t")) {
      failures.emplace_back(line);
    }
  }
  return failures;
}

std::string Hyperfine(std::string_view codes) {
  return Concat(R"({"results": [{"command": "a", "times": [1, 1.01], "exit_codes": [)", codes,
                "]}]}");
}

TEST(FailureTest, IsNamedAndTheOtherResultsCount) {
  const std::string catch2 = Pitfall("catch2-crash-new.txt");
  const std::string crash = catch2.substr(catch2.find("speed.cc:9: FAILED"));
  const std::string xml = Pitfall("catch2-crash-new.xml");
  const struct {
    std::string text;
    const char* failure;
    size_t benchmarks;
  } cases[] = {
      {catch2, "Audit", 2},
      {catch2.substr(0, catch2.find("564.2 us") + 9) + "\n\n" + crash, "Audit/scan", 1},
      {catch2.substr(0, catch2.find("scan  ") + 9) + "\n" + crash, "Audit/scan", 1},
      {xml, "Audit", 2},
      {xml.substr(0, xml.find("<mean value=\"431")) +
           "<FatalErrorCondition>SIGSEGV</FatalErrorCondition></BenchmarkResults></TestCase>",
       "Audit/scan", 1},
      {Pitfall("vitest-throws-new.json"), "Price/coupon", 1},
      {Pitfall("vitest-v5-new.json"), "Router/reload", 3},
      {Pitfall("dotnet-launch-new.json"), "Cache.Fill", 1},
      {Hyperfine("0, 139"), "Command/cmd=a", 1},
      {Hyperfine("null, null"), "Command/cmd=a", 0},
      {R"([{"name": "a", "hz": 1, "mean": 1}, {"name": "b", "state": "errored"}])", "B", 1},
      {"test a ... bench: 5 ns/iter (+/- 1)\ntest b ... error: bench failed, to rerun pass "
       "`--lib`\n",
       "B", 1},
      {"a  time:   [1 ns 2 ns 3 ns]\nBenchmarking b: Warming up for 3.0 s\nerror: bench failed\n",
       "B", 1},
      {"a  time:   [1 ns 2 ns 3 ns]\nerror: bench failed\n", "FAIL\terror: bench failed", 1},
      {"Benchmark Time CPU Iterations\nA 1 ns 1 ns 9\nterminate called after throwing an instance\n"
       "run.sh: line 3:  71 Aborted                 (core dumped) ./bench\n",
       "FAIL\tterminate called after throwing an instance", 1},
      {"Benchmark Time CPU Iterations\nA 1 ns 1 ns 9\nSegmentation fault (core dumped)\n",
       "FAIL\tSegmentation fault (core dumped)", 1},
      {"a(RunTime): 1 us.\nUnhandled exception:\n", "FAIL\tUnhandled exception:", 1},
      {" user system total real\na 0.0 0.0 0.0 ( 1.0)\nb.rb:3:in 'f': no (RuntimeError)\n",
       "FAIL\tb.rb:3:in 'f': no (RuntimeError)", 1},
  };
  for (const auto& [text, failure, benchmarks] : cases) {
    SCOPED_TRACE(text);
    const Recording recording = Read(text);
    EXPECT_EQ(recording.error, "");
    EXPECT_THAT(FailuresIn(recording.text), ElementsAre(failure));
    EXPECT_EQ(ValuesInUnit(recording.text).size(), benchmarks);
  }
}

TEST(FailureTest, WhatIsNoneStaysNone) {
  const std::string texts[] = {
      Pitfall("catch2-check-new.txt"),
      Pitfall("tinybench-aborted.json"),
      Hyperfine("1, 1"),
      "Segmentation fault\na(RunTime): 1 us.\n",
      "a(RunTime): 1 us.\nKilled 3 enemies\n",
      Pitfall("gungraun-regressed.txt") +
          "error: bench failed\n\nCaused by:\n  process didn't exit: `a` (exit status: 3)\n",
  };
  for (const std::string& text : texts) {
    const Recording recording = Read(text);
    EXPECT_THAT(ValuesIn(recording.text), testing::Not(IsEmpty())) << text;
    EXPECT_THAT(FailuresIn(recording.text), IsEmpty()) << text;
  }
  EXPECT_THAT(Read(Pitfall("tinybench-aborted.json")).warnings,
              ElementsAre(HasSubstr("BenchmarkLate was skipped: \"aborted\"")));
}

using ExitCodeTest = CliTest;

TEST_F(ExitCodeTest, ACommandThatNowAlwaysFailsFailsTheGate) {
  Write("good.json", Hyperfine("0, 0"));
  Write("one.json", Hyperfine("1, 1"));
  Write("two.json", Hyperfine("2, 2"));
  Write("one.txt", Run({"convert", "one.json"}).out);
  const CliResult broken = Run({"gate", "good.json", "two.json"});
  EXPECT_EQ(broken.status, 1);
  EXPECT_THAT(broken.out, HasSubstr("it now always exits with 2"));
  EXPECT_EQ(Run({"gate", "one.txt", "two.json"}).status, 1);
  EXPECT_EQ(Run({"gate", "good.json", "one.txt"}).status, 1);
  EXPECT_EQ(Run({"gate", "one.txt", "one.json"}).status, 0);
  EXPECT_EQ(Run({"gate", "--ignore", "exit-code", "good.json", "two.json"}).status, 0);
}

}  // namespace
}  // namespace benchsieve::formats
