// The logs of cluster jobs: patterns in place of a spec, STREAM and OSU, and the folders of
// Pavilion.
#include "absl/strings/str_format.h"
#include "tests/support/cli.h"
#include "text/diagnostic.h"
#include "text/strings.h"

namespace benchsieve::extract {
namespace {

using testing::HasSubstr;
using testing::Not;

class JobLogsTest : public CliTest {
 protected:
  // The results that `extract` makes of a log, with no message.
  std::string Lines(std::vector<std::string> arguments, std::string_view log) const {
    Write("job.log", log);
    arguments.insert(arguments.begin(), "extract");
    arguments.emplace_back("job.log");
    const std::string out = Output(arguments);
    return out.substr(std::min(out.find("Benchmark"), out.size()));
  }

  std::string Keys(const std::string& spec, std::vector<std::string> flags) const {
    flags.insert(flags.begin(), {"extract", spec, "--format=json"});
    return Output(flags);
  }
};

TEST_F(JobLogsTest, EveryCommandThatTakesASpecTakesPatterns) {
  for (int i = 0; i < 6; ++i) {
    Write(absl::StrFormat("a/%d.log", i), absl::StrFormat("took 4.0%d s\n", i));
    Write(absl::StrFormat("b/%d.log", i), absl::StrFormat("took 5.0%d s\n", i));
  }
  const std::string pattern = R"(took (?P<sec_per_op>\S+) s)";
  const CliResult gate = Run({"gate", "-e", pattern, "--name", "Solve", "a/*.log", "b/*.log"});
  EXPECT_EQ(gate.status, 1);
  EXPECT_THAT(gate.out, HasSubstr("Solve"));
  EXPECT_THAT(Output({"compare", "-e", pattern, "old=a/*", "new=b/*"}), HasSubstr("+24.84%"));
  EXPECT_EQ(Output({"convert", "-e", pattern, "a/1.log"}), "BenchmarkLog 1 4.01 sec/op\n");
  EXPECT_EQ(Output({"filter", "-e", pattern, "*", "a/1.log"}), "\nBenchmarkLog 1 4.01 sec/op\n");

  EXPECT_THAT(Refusal({"convert", "-e", pattern, "--spec=osu", "a/1.log"}),
              HasSubstr("give --spec or -e, not both"));
  EXPECT_THAT(Refusal({"convert", "--name=A", "a/1.log"}), HasSubstr("--name goes with -e"));
  EXPECT_THAT(Refusal({"convert", "-e", pattern, "--from=csv", "a/1.log"}),
              HasSubstr("-e reads raw logs, so leave out --from"));
  EXPECT_THAT(Refusal({"convert", "-e", "x(?P<n>.)", "a/1.log"}),
              HasSubstr("a/1.log: -e finds no results in this log"));
}

TEST_F(JobLogsTest, TheGroupUnitSaysWhatTheGroupValueIsIn) {
  EXPECT_EQ(Lines({"-e", R"(^(?P<name>\w+) (?P<value>\S+)(?: (?P<unit>\S+))?)"},
                  "a 850 us\na 1.2 ms\nb 2 GiB/s\nc 84 ns/day\nd 0.25 hours/ns\ne 3\n"),
            "BenchmarkA 1 850000 ns/op\nBenchmarkA 1 1200000 ns/op\n"
            "BenchmarkB 1 2147483648 B/s\nBenchmarkC 1 84 ns/day\nBenchmarkD 1 0.25 hours/ns\n"
            "BenchmarkE 1 3 value\n");
}

TEST_F(JobLogsTest, HeadingsHoldForTheLinesBelowThem) {
  const std::string step = R"(^step (?P<s>\d+))";
  EXPECT_EQ(Lines({"-e", R"(^mesh (?P<mesh>\w+))", "-e", R"(^grid (?P<mesh>\w+))", "-e", step, "-e",
                   R"(^ranks (?P<n>\d+))", "--name=Step/mesh={mesh}/n={n}"},
                  "ranks 2\nmesh a\nstep 1\ngrid b\nstep 2\nranks 4\nstep 3\nmesh c\nstep 4\n"),
            "BenchmarkStep/mesh=a/n=2 1 1 s\nBenchmarkStep/mesh=b/n=2 1 2 s\n"
            "BenchmarkStep/mesh=b/n=4 1 3 s\nBenchmarkStep/mesh=c/n=4 1 4 s\n");

  const CliResult early =
      Run({"extract", "-e", R"(^== (?P<name>\w+))", "-e", step}, "step 1\n== sort\nstep 2\n");
  EXPECT_EQ(early.out, "BenchmarkSort 1 2 s\n");
  EXPECT_EQ(early.err,
            "-: benchmark \"{name}\": left out 1 line with no heading above to give name\n");
  EXPECT_THAT(Refusal({"extract", "-e", "mesh", "-e", step}), HasSubstr("needs a named group"));
}

TEST_F(JobLogsTest, StreamTakesTheUnitAndTheThreadsOfEachRun) {
  EXPECT_EQ(Lines({"stream"},
                  "STREAM version 5.10\nNumber of Threads counted = 32\n"
                  "Function    Best Rate GB/s  Avg time\nCopy:   171.2   0.009\n"
                  "STREAM version 5.9\nFunction      Rate (MB/s)   Avg time\n"
                  "Copy:   14210.5000   0.1\nSolution Validates\n"),
            "BenchmarkStream/op=copy/threads=32 1 171200 MB/s 0.009 sec/op\n"
            "BenchmarkStream/op=copy/threads=1 1 14210.5 MB/s 0.1 sec/op\n");
  EXPECT_EQ(Lines({"stream"}, "Triad:  12.5  0.5\nSolution Validates\n"),
            "BenchmarkStream/op=triad/threads=1 1 12.5 MB/s 0.5 sec/op\n");
  EXPECT_THAT(Output({"extract", "stream", "testdata/cluster/stream/cn07.log"}),
              HasSubstr("BenchmarkStream/op=triad/threads=1 1 13502.1 MB/s"));
}

TEST_F(JobLogsTest, OsuReadsEveryRunOfEveryTest) {
  const std::string latency = "\n# OSU MPI Latency Test v5.9\n# Size      Latency (us)\n";
  EXPECT_EQ(Lines({"osu"}, Concat(latency, "1       1.12\n", latency, "1       1.15\n", R"(
# OSU MPI Bandwidth Test v7.1
# Size      Bandwidth (MB/s)
# Datatype: MPI_CHAR.
1           3.41
a warning of the network
1024        2890.55

16          99.5
# OSU MPI Allreduce Latency Test v7.4
# Size       Avg Latency(us)   Min Latency(us)   Max Latency(us)  Iterations
4                       2.81              1.89              3.73          10
# OSU MPI Multiple Bandwidth / Message Rate Test v7.4
# Size                  MB/s        Messages/s
1                       2.36        235689.44
# OSU MPI Barrier Latency Test v7.4
# Avg Latency(us)
             2.31
)")),
            "BenchmarkLatency/size=1 1 1120 ns/op\nBenchmarkLatency/size=1 1 1150 ns/op\n"
            "BenchmarkBandwidth/size=1 1 3.41 MB/s\nBenchmarkBandwidth/size=1024 1 2890.55 MB/s\n"
            "BenchmarkAllreduce/size=4 1 2810 ns/op 3730 max-ns/op\n"
            "BenchmarkMultiple_Bandwidth___Message_Rate/size=1 1 2.36 MB/s 235689.44 messages/s\n"
            "BenchmarkBarrier 1 2310 ns/op\n");

  const std::string put = "# OSU MPI_Put Latency Test v7.4\n# Size   Latency (us)\n1    0.50\n";
  EXPECT_EQ(Lines({"osu"}, put), "BenchmarkLatency/size=1 1 500 ns/op\n");
  EXPECT_EQ(
      Lines({"osu"}, Concat(latency, "1    1.12\n", put)),
      "BenchmarkLatency/size=1 1 1120 ns/op\nBenchmarkLatency/api=MPI_Put/size=1 1 500 ns/op\n");
}

TEST_F(JobLogsTest, OneRunWithWrongAnswersFailsItsLog) {
  Write("stream.log",
        "Triad: 9 1\nFailed Validation on array a[]\nTriad: 9 1\nSolution Validates\n");
  EXPECT_EQ(Run({"extract", "stream", "stream.log"}).out, "--- FAIL: BenchmarkStream\n");
  Write("osu.log",
        "# OSU MPI Latency Test v7.4\n# Size  Latency (us)  Validation\n1    0.20  Pass\n2    0.21 "
        " Fail\n");
  EXPECT_EQ(Run({"extract", "osu", "osu.log"}).out, "--- FAIL: BenchmarkOsu\n");
}

TEST_F(JobLogsTest, OsuKeepsDatatypesAndBuffersApart) {
  const std::string title = "# OSU MPI Latency Test v7.4\n";
  const std::string table = "# Size   Latency (us)\n4    0.50\n";
  EXPECT_EQ(Lines({"osu"}, Concat(title, "# Datatype: MPI_INT.\n", table,
                                  "# Datatype: MPI_FLOAT.\n", table)),
            "BenchmarkLatency/api=MPI/type=MPI_INT/size=4 1 500 ns/op\n"
            "BenchmarkLatency/api=MPI/type=MPI_FLOAT/size=4 1 500 ns/op\n");
  const std::string device =
      Concat(title, "# Send Buffer on DEVICE (D) and Receive Buffer on DEVICE (D)\n", table);
  const std::string host =
      Concat(title, "# Send Buffer on HOST (H) and Receive Buffer on HOST (H)\n", table);
  EXPECT_EQ(Lines({"osu"}, device), "BenchmarkLatency/size=4 1 500 ns/op\n");
  EXPECT_EQ(Lines({"osu"}, device + host),
            "BenchmarkLatency/api=MPI/buffers=DD/size=4 1 500 ns/op\n"
            "BenchmarkLatency/api=MPI/buffers=HH/size=4 1 500 ns/op\n");
}

TEST_F(JobLogsTest, TheFolderOfARunGivesItsVariables) {
  const std::string suite = "testdata/extract/pavilion/derive.yaml";
  const std::string dir = "--dir=testdata/extract/pavilion/run";
  EXPECT_THAT(Keys(suite, {"--test=per-socket", dir + "5/build"}),
              HasSubstr(R"("per_node":96.5,"per_socket":48.25)"));
  EXPECT_THAT(Keys(suite, {"--test=per-socket", dir + "5/build", "--var=sched.test_nodes=2"}),
              HasSubstr(R"("per_node":48.25)"));
  EXPECT_THAT(Keys(suite, {"--test=sweep", dir + "7/build"}), HasSubstr(R"("cells_per_s":50.0)"));
  EXPECT_THAT(Keys(suite, {"--test=sweep", dir + "7/build", "--var=cells=800"}),
              HasSubstr(R"("cells_per_s":100.0)"));
  EXPECT_THAT(Keys(suite, {"--test=list"}), HasSubstr(R"("total":16,"runs":3,"first":2)"));
  EXPECT_THAT(Run({"extract", suite, "--test=sweep", "testdata/extract/pavilion/run7/run.log"}).err,
              HasSubstr("derive.yaml:13: the test is permuted on cells, so its first value"));
}

TEST_F(JobLogsTest, TheFactsOfARunAreNoVariables) {
  Write("s.yaml", R"(
variables: {duration: 60}
result_evaluate: {took: duration, asked: '{{duration}}', same: var.duration, who: name, odd: var.odd})");
  Write("run/build/out", "");
  Write("run/variables", R"({"pav": {}, "var": {"odd": ["{{a}}"], "late": null}})");
  Write("run/results.json",
        R"({"name": "s.t", "duration": 2.5, "return_value": 3, "pav_result_errors": []})");
  const CliResult failed = Run({"extract", "s.yaml", "--format=json", "--dir=run/build"});
  EXPECT_EQ(failed.status, 1);
  EXPECT_THAT(
      failed.out,
      HasSubstr(R"("took":2.5,"asked":60,"same":60,"who":"s.t","odd":"{{a}}","result":"FAIL")"));
  EXPECT_THAT(Keys("s.yaml", {"--dir=run/build", "--var=return_value=0", "--var=duration=1"}),
              HasSubstr(R"("took":1,"asked":1)"));

  Write("s.yaml", "result_evaluate: {a: 1}");
  Write("run/results.json", R"({"name": "s.t", "return_)");
  EXPECT_THAT(Run({"extract", "s.yaml", "--dir=run/build"}).err,
              testing::AllOf(HasSubstr("results.json:1: "), HasSubstr("is not used")));
  Write("run/results.json", R"({"return_value": 1, "of": "another tool"})");
  EXPECT_THAT(Keys("s.yaml", {"--dir=run/build"}), Not(HasSubstr("FAIL")));
}

}  // namespace
}  // namespace benchsieve::extract
