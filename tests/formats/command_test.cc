// Other harnesses' files through the real command.

#include <filesystem>

#include "tests/formats/reading.h"
#include "tests/support/cli.h"

namespace benchsieve::formats {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class HarnessCommandTest : public CliTest {
 protected:
  // One run, which writes FORMAT to a file and JSON to standard output, converted to `run.FORMAT`'s
  // and `run.json`'s records.
  std::pair<CliResult, CliResult> RunProgram(const std::string& format,
                                             const std::string& flags) const {
    const CliResult run =
        Shell(Concat(ProgramWord(GBENCH_PROGRAM), " --benchmark_repetitions=3 ", flags,
                     " --benchmark_format=", format, " --benchmark_out=run.json > run.txt 2>&1"));
    EXPECT_EQ(run.status, 0) << folder().Read("run.txt");
    return {Run({"convert", "run.txt"}), Run({"convert", "run.json"})};
  }
};

TEST_F(HarnessCommandTest, RealGoogleBenchmarkJsonHasEachRepetitionAndNoAggregate) {
  const CliResult json = RunProgram("console", "").second;
  auto values = ValuesIn(json.out);
  for (const char* name :
       {"BM_Sum/arg=1000/iterations=50", "BM_Sum/arg=4000/iterations=50",
        "BM_Map<int,_long>/n=2000/iterations=50/threads=2", "BM_Rolling_mean/arg=9000/iterations=3",
        "BM_Custom/arg=1000/iterations=50"}) {
    for (const char* unit :
         {"ns/op", "cpu-ns/op", "B/s", "items/s", "rounds/s", "cache-lines", "ratio"}) {
      EXPECT_EQ(values[Concat("Benchmark", name, ' ', unit)].size(), 3) << name << ' ' << unit;
    }
  }
  EXPECT_EQ(values.size(), 5 * 7);
  EXPECT_THAT(values["BenchmarkBM_Sum/arg=1000/iterations=50 cache-lines"], testing::Each(12500));
  EXPECT_EQ(std::ranges::count(json.err, '\n'), 1) << json.err;
}

TEST_F(HarnessCommandTest, RealGoogleBenchmarkOutputsAgree) {
  const struct {
    const char* format;
    const char* flags;
    double tolerance;  // The console has three digits, and CSV six.
  } runs[] = {
      {"console", "", 1e-2},
      {"console", "--benchmark_counters_tabular=true", 1e-2},
      {"console", "--benchmark_report_aggregates_only=true --benchmark_filter=-Fails", 1e-2},
      {"csv", "", 1e-5},
      {"csv", "--benchmark_report_aggregates_only=true --benchmark_filter=-Fails", 1e-5},
  };
  for (const auto& [format, flags, tolerance] : runs) {
    SCOPED_TRACE(Concat(format, ' ', flags));
    const auto [text, json] = RunProgram(format, flags);
    ExpectSameValues(text.out, json.out, tolerance);
    const bool summaries = std::string_view(flags).find("aggregates") != std::string_view::npos;
    for (const CliResult& outcome : {text, json}) {
      EXPECT_THAT(outcome.err,
                  HasSubstr(summaries ? "summary only" : "BM_Fails/iterations=1 failed"));
      EXPECT_EQ(std::ranges::count(outcome.err, '\n'), 1) << outcome.err;
    }
  }
}

// Each `want/FILE.txt` was computed apart from benchsieve, to twelve digits.
TEST_F(HarnessCommandTest, SavedOutputsGiveTheirRecords) {
  int count = 0;
  for (const auto& entry : std::filesystem::directory_iterator("testdata/formats/want")) {
    SCOPED_TRACE(entry.path());
    const std::string wanted = FileText(entry.path());
    const CliResult got =
        Run({"convert", Concat("testdata/formats/", entry.path().stem().string())});
    EXPECT_EQ(got.status, 0) << got.err;
    ExpectSameValues(got.out, wanted, 1e-9);
    for (const std::string_view line : Split(wanted, '\n')) {
      // Of a result, the name and the count.
      const size_t end = line.starts_with("Benchmark") ? line.find(' ', line.find(' ') + 1) + 1
                                                       : std::string_view::npos;
      EXPECT_THAT(got.out, HasSubstr(std::string(line.substr(0, end))));
    }
    ++count;
  }
  EXPECT_GE(count, 40);
}

TEST_F(HarnessCommandTest, AFailureInAnyFormatFailsTheGate) {
  Write("criterion.txt",
        "ok  time:   [1 ns 2 ns 3 ns]\nBenchmarking parse: Warming up for 3.0000 s\n"
        "thread 'main' panicked at benches/a.rs:7:5:\n");
  Write("luau.txt", "SUCCESS: a : 1.0ms +/- 0.1% on luau\nFAILED:  'b' on 'luau'\n");
  Write("tinybench.json", R"([{"name": "a", "hz": 1, "mean": 1}, {"name": "b", "error": {}}])");
  Write("all-failed.txt", "test parse ... FAILED\n");
  const std::pair<std::string, std::string> failures[] = {
      {"testdata/formats/gbench-trouble.json", "BM_Fails"},
      {"testdata/formats/gbench-trouble.txt", "BM_Fails"},
      {"testdata/formats/gbench.csv", "BM_Fails"},
      {"testdata/formats/catch2-failed.txt", "Failing/throws"},
      {"testdata/formats/catch2-v3.xml", "Failing/throws"},
      {"testdata/formats/libtest.txt", "Tests::broken"},
      {"testdata/formats/asv.txt", "Lists.time_broken"},
      {"testdata/formats/asv-samples.json", "Lists.time_broken"},
      {"testdata/formats/dotnet-launches.json", "Hash.Md5/N=999/Text=a_b/job=Mono"},
      {"testdata/formats/benchmarkjs.txt", "Broken"},
      {"criterion.txt", "Parse"},
      {"luau.txt", "B/vm=luau"},
      {"tinybench.json", "B"},
      {"all-failed.txt", "Parse"},
  };
  for (const auto& [file, name] : failures) {
    SCOPED_TRACE(file);
    const std::string records = Run({"convert", file}).out;
    EXPECT_THAT(records, AllOf(HasSubstr("--- FAIL: Benchmark" + name + "\n"),
                               Not(HasSubstr("FAIL: BenchmarkBM_Skips"))));
    // The baseline is the same run but for its failures, so nothing else can fail.
    Write("base.txt", "BenchmarkOther 1 1 ns/op\n" + Shell("grep -v FAIL", records).out);
    const CliResult gate = Run({"gate", "base.txt", file});
    EXPECT_EQ(gate.status, 1) << gate.err;
    EXPECT_THAT(gate.out, HasSubstr(name));
  }
}

TEST_F(HarnessCommandTest, SummariesOfSeveralInputsNeedNoWarning) {
  Write("a.txt", "Loop(RunTime): 1 us.\n");
  Write("b.txt", "Loop(RunTime): 2 us.\n");
  EXPECT_THAT(Run({"convert", "a.txt"}).err, HasSubstr("a.txt: summary only for BenchmarkLoop: "));
  EXPECT_EQ(Output({"convert", "a.txt", "b.txt"}),
            "BenchmarkLoop 1 1000 ns/op\nBenchmarkLoop 1 2000 ns/op\n");
}

TEST_F(HarnessCommandTest, ASkipPassesTheGate) {
  const CliResult gate = Shell(
      "grep -v BM_Fails testdata/formats/gbench-trouble.txt > a.txt; benchsieve gate a.txt a.txt");
  EXPECT_THAT(gate.err, HasSubstr("BenchmarkBM_Skips was skipped: \"needs AVX-512\""));
  EXPECT_NE(gate.status, 1);
  EXPECT_NE(gate.status, 2);
}

TEST_F(HarnessCommandTest, CriterionSamplesNeedTheirName) {
  EXPECT_THAT(Output({"convert", "testdata/formats/criterion/checksum/sum/64/new/sample.json"}),
              HasSubstr("BenchmarkChecksum/sum/arg=64 681 "));
  Write("c/a/new/sample.json", R"({"iters": [2], "times": [10]})");
  EXPECT_THAT(Refusal({"convert", "c"}),
              AllOf(HasSubstr("c/a/new/sample.json: "), HasSubstr("benchmark.json")));
  Write("c/a/new/benchmark.json",
        R"({"full_id": "a", "throughput": {"ElementsAndBytes": {"elements": 1, "bytes": 4}}})");
  EXPECT_THAT(Output({"convert", "c"}), HasSubstr("BenchmarkA 2 5 ns/op "));
  EXPECT_EQ(ValuesIn(Output({"convert", "c"}))["BenchmarkA B/s"], std::vector{8e8});
  Write("c/a/new/benchmark.json", "{}");
  EXPECT_THAT(Refusal({"convert", "c"}), HasSubstr("\"full_id\" should be a string"));
  Write("other/file.txt", "");
  EXPECT_THAT(Refusal({"convert", "other"}), HasSubstr("directory"));
}

}  // namespace
}  // namespace benchsieve::formats
