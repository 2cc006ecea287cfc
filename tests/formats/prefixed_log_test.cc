// The output of other harnesses behind the prefixes of CI systems and containers.

#include <filesystem>

#include "absl/strings/str_replace.h"
#include "input/detect.h"
#include "tests/formats/reading.h"
#include "tests/support/scratch.h"

namespace benchsieve::formats {
namespace {

Recording ReadAsInput(std::string_view text) {
  return Record([&](Recorder& recorder) {
    TextSource source(text);
    return ReadSource(source, {}, recorder);
  });
}

// An `@` in `prefix` stands for the seconds of a clock.
std::string Prefixed(std::string_view prefix, std::string_view text,
                     std::string_view between = "") {
  if (text.ends_with('\n')) text.remove_suffix(1);
  std::string log;
  int second = 0;
  for (const std::string_view line : Split(text, '\n')) {
    const std::string seconds = std::to_string(10 + second++ % 50);
    Append(log, absl::StrReplaceAll(std::string(prefix), {{"@", seconds}}), line, '\n', between);
  }
  return log;
}

constexpr std::string_view kCriterionLog =
    "Benchmarking fib: Analyzing\nfib  time:   [1 ns 2 ns 3 ns]\n";

TEST(PrefixedLogTest, EverySavedOutputReadsAsItDoesWithoutPrefixes) {
  constexpr std::string_view kPrefixes[] = {
      "2025-03-04T10:00:@.1234567Z ",
      "bench (ubuntu, 1.2)\tRun it\t2025-03-04T10:00:@.1234567Z ",
      "2025-03-04T10:00:@.123456Z 01O ",
      "2025-03-04T10:00:@.1+01:00 stdout F ",
      "[2025-03-04T10:00:@.123Z] ",
      "10:00:@  ",
      "Mar  4 10:00:@ ",
      "#12 3.@ ",
      "bench-1  | ",
      "[pod/bench-x7/main] 2025-03-04T10:00:@.5Z ",
      "> > ",
      "2025-03-04T10:00:@.1234567Z bench-1  | [info] "};
  int files = 0;
  for (const auto& entry : std::filesystem::directory_iterator("testdata/formats")) {
    if (!entry.is_regular_file() || entry.file_size() > 20'000) continue;
    const std::string text = FileText(entry.path());
    const Recording clean = ReadAsInput(text);
    if (clean.text.empty() || text.find('\0') != std::string::npos) continue;
    ++files;
    for (const std::string_view prefix : kPrefixes) {
      const Recording logged = ReadAsInput(Prefixed(prefix, text));
      EXPECT_EQ(logged.error, "") << entry << " behind " << prefix;
      EXPECT_TRUE(logged.text == clean.text) << entry << " behind " << prefix;
      EXPECT_EQ(logged.warnings, clean.warnings) << entry << " behind " << prefix;
    }
  }
  EXPECT_GT(files, 30);
}

TEST(PrefixedLogTest, TheLinesOfOtherServicesAreSkipped) {
  for (const char* file : {"catch2-v3.txt", "pytest.json", "long.csv"}) {
    const std::string text = FileText(Concat("testdata/formats/", file));
    const std::string log =
        Prefixed("bench-1  | ", text, "db-1     | {\"ready\": 1}\ndb-1     | \n");
    EXPECT_EQ(ReadAsInput("Attaching to bench-1, db-1\n" + log).text, ReadAsInput(text).text)
        << file;
  }
}

TEST(PrefixedLogTest, LinesThatGitLabSplitAreJoined) {
  EXPECT_EQ(Converted("2025-03-04T10:00:01Z 01O fib  time:   [1 ns 2\n"
                      "2025-03-04T10:00:02Z 01E Compiling\n"
                      "2025-03-04T10:00:03Z 01O+5 ns 30 ns]\n"),
            "BenchmarkFib 1 25 ns/op\n");
}

TEST(PrefixedLogTest, ResultsOfTwoJobsAreRefused) {
  EXPECT_EQ(Read(Prefixed("old-1 | ", kCriterionLog) + Prefixed("new-1 | ", kCriterionLog)).error,
            "in:3: results stand behind different prefixes, \"new-1 | \" here and \"old-1 | \" on "
            "line 1; "
            "keep the lines of one, for example with grep");
  EXPECT_THAT(Read(Prefixed("linux\tbench\t2025-03-04T10:00:@Z ", kCriterionLog) +
                   Prefixed("macos\tbench\t2025-03-04T10:00:@Z ", kCriterionLog))
                  .error,
              testing::HasSubstr("different prefixes"));
}

TEST(PrefixedLogTest, GoWinsOnlyIfItHasResults) {
  constexpr std::string_view kStamp = "2025-03-04T10:00:@Z ";
  EXPECT_EQ(ReadAsInput(Prefixed(kStamp, Concat("about 5 ns/op\n", kCriterionLog))).text,
            "BenchmarkFib 1 2 ns/op\n");
  EXPECT_EQ(ReadAsInput(Prefixed(kStamp, Concat("{\nBenchmarkA 1 7 ns/op\n", kCriterionLog))).text,
            "BenchmarkA 1 7 ns/op\n");
}

TEST(PrefixedLogTest, NamesAndCellsThatLookLikePrefixesStay) {
  EXPECT_EQ(Converted("parse | a(RunTime): 1 us.\nparse | b(RunTime): 2 us.\n"),
            "BenchmarkParse_|_a 1 1000 ns/op\nBenchmarkParse_|_b 1 2000 ns/op\n");
  EXPECT_EQ(Converted("name,time_ns\n> 100,1\n10:00:00 job,2\n"),
            "BenchmarkX>_100 1 1 ns/op\nBenchmarkX10:00:00_job 1 2 ns/op\n");
  EXPECT_EQ(Converted("name\ttime_ns\tdate\na b\t1\t2025-03-04T10:00:00Z\n"),
            "BenchmarkA_b 1 1 ns/op\n");
}

}  // namespace
}  // namespace benchsieve::formats
