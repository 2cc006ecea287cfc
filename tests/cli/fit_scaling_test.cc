// `fit --scaling`, `--peak` and what else the plot shows.

#include <pugixml.hpp>

#include "tests/support/cli.h"
#include "text/strings.h"

namespace benchsieve {
namespace {

using testing::AllOf;
using testing::EndsWith;
using testing::HasSubstr;
using testing::StartsWith;

class FitScalingTest : public CliTest {
 protected:
  FitScalingTest() {
    // Amdahl's law with 5% of serial work.
    Write("amdahl", Results({{1, 400}, {8, 67.5}, {16, 43.75}}));
    Write("gemm",
          "BenchmarkG/n=1 1 8 ns/op 12 Gflop/s 500 MB/s\n"
          "BenchmarkG/n=2 1 4 ns/op 24 Gflop/s 1500 MB/s\n");
  }

  static std::string Results(std::initializer_list<std::pair<int, double>> points,
                             const std::string& unit = "sec/op") {
    std::string lines;
    for (const auto& [nodes, value] : points) {
      Append(lines, "BenchmarkSolve/nodes=", std::to_string(nodes), " 1 ", std::to_string(value),
             ' ', unit, '\n');
    }
    return lines;
  }

  CliResult Strong(std::vector<std::string> arguments, const std::string& input = "") const {
    arguments.insert(arguments.begin(), {"fit", "--scaling", "strong"});
    return Run(arguments, input);
  }

  static std::string Squeezed(std::string json) {
    std::erase_if(json, [](char c) { return c == ' ' || c == '\n'; });
    return json;
  }

  // How many elements of a.svg match.
  size_t CountInPlot(const std::string& path) const {
    pugi::xml_document document;
    EXPECT_TRUE(document.load_string(folder().Read("a.svg").c_str()));
    return document.select_nodes(path.c_str()).size();
  }
};

TEST_F(FitScalingTest, PrintsEachCountAndWhatTheLawImplies) {
  const CliResult outcome = Strong({"--min-efficiency", "70%", "--at", "76", "amdahl"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(outcome.out,
            "Solve/nodes=* sec/op: strong scaling from 1, serial fraction 5.0% "
            "(speed-up at most 20.0)\n"
            "  nodes  sec/op  speed-up  efficiency  serial\n"
            "      1   400.0      1.00      100.0%\n"
            "      8   67.50      5.93       74.1%    5.0%\n"
            "     16   43.75      9.14       57.1%    5.0%\n"
            "  at 76: 25.00 sec/op, speed-up 16.00, efficiency 21.1%\n"
            "  FAIL: efficiency falls under 70% at 16\n");
  EXPECT_EQ(Strong({"amdahl"}).status, 0);
}

TEST_F(FitScalingTest, AnEfficiencyAtTheLimitPasses) {
  for (int percent = 51; percent < 100; percent += 6) {
    const CliResult outcome = Strong({"--min-efficiency", std::to_string(percent), "-"},
                                     Results({{1, 0.03 * percent}, {3, 1}}));
    EXPECT_EQ(outcome.status, 0) << outcome.out;
  }
}

TEST_F(FitScalingTest, SaysWhereEachLawLeads) {
  EXPECT_THAT(Strong({"--at", "12", "-"}, Results({{1, 100}, {2, 45}})).out,
              AllOf(HasSubstr("serial fraction -10.0% (superlinear)\n"),
                    EndsWith("at 12: Amdahl's law gives no value with this serial fraction\n")));
  EXPECT_THAT(Strong({"-"}, Results({{1, 100}, {2, 110}})).out,
              HasSubstr("serial fraction 120.0% (no speed-up)\n"));
  EXPECT_THAT(Strong({"-"}, Results({{1, 10000}, {10000, 2.9998}})).out,
              HasSubstr("serial fraction 0.02% (speed-up at most 5000.0)\n"));
  EXPECT_THAT(Run({"fit", "--scaling", "weak", "-"}, Results({{4, 90}, {8, 100}})).out,
              HasSubstr("from 4, serial fraction 20.0% (efficiency tends to 80.0%)\n"));
}

TEST_F(FitScalingTest, SaysIfTheLargestCountFallsShortOfTheLaw) {
  EXPECT_THAT(Strong({"-"}, Results({{1, 120}, {2, 55}, {4, 26}, {8, 16.4}})).out,
              EndsWith("  but at 8 Amdahl's law gives an efficiency of 101.1%, so expect less than "
                       "it predicts\n"));
}

TEST_F(FitScalingTest, ACountOfZeroIsLeftOutAndNamed) {
  const CliResult outcome = Strong({"-"}, Results({{0, 9}, {2, 8}, {4, 5}}));
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("scaling from 2,"),
                                 EndsWith("  left out: nodes=0, as a count must be 1 or more\n")));
  EXPECT_EQ(Strong({"--plot", "a.svg", "-"}, Results({{0, 9}, {2, 8}})).status, 3);
  EXPECT_EQ(Strong({"--plot", "a.svg", "-"}, Results({{0, 9}, {2, 0}})).status, 3);
}

TEST_F(FitScalingTest, OnePointIsTooFew) {
  const CliResult named = Strong({"--param", "nodes", "-"}, Results({{4, 9}}));
  EXPECT_EQ(named.status, 3);
  EXPECT_EQ(named.out,
            "Solve/nodes=* sec/op: too few points\n  has 1 size, and a speed-up needs 2\n");
  const CliResult unnamed = Strong({"-"}, Results({{4, 9}}));
  EXPECT_EQ(unnamed.status, 2);
  EXPECT_THAT(unnamed.err, HasSubstr("; Solve/nodes=4 has only one size, so measure more"));
}

TEST_F(FitScalingTest, ALimitPassesNothingThatItCouldNotJudge) {
  const std::string sound = Results({{1, 10}, {2, 20}}, "jobs/s");
  const auto gated = [&](const std::string& more) {
    return Strong({"--min-efficiency", "90%", "-"}, sound + more);
  };
  EXPECT_THAT(gated("").out, EndsWith("  PASS: efficiency stays at 90% or more up to 2\n"));
  const CliResult stalled = gated(Results({{4, 0}}, "jobs/s"));
  EXPECT_EQ(stalled.status, 3);
  EXPECT_THAT(stalled.out, EndsWith("nodes=4, as no speed-up follows from the value 0\n"
                                    "  UNDECIDED: efficiency may fall under 90%\n"));
  EXPECT_EQ(gated("BenchmarkB/ranks-1-8 1 5 ns/op\nBenchmarkB/ranks-2-8 1 5 ns/op\n").status, 3);
  const std::string failure = "--- FAIL: BenchmarkSolve/nodes=4\n";
  EXPECT_EQ(gated(failure).status, 1);
  EXPECT_THAT(gated(failure).out, EndsWith("Solve/nodes=4 failed\n"));
  EXPECT_EQ(Strong({"-"}, sound + failure).status, 0);
}

TEST_F(FitScalingTest, ACountWithoutAValueLeavesTheLimitUndecided) {
  for (const std::string cell : {"", "NaN"}) {
    const std::string table = "nodes,time\n1,10\n2,5\n4," + cell + "\n";
    const CliResult gated = Strong({"--min-efficiency", "90%", "-"}, table);
    EXPECT_EQ(gated.status, 3) << cell;
    EXPECT_THAT(gated.out, EndsWith("  left out: nodes=4, as it has no value\n"
                                    "  UNDECIDED: efficiency may fall under 90%\n"));
    EXPECT_EQ(Strong({"-"}, table).status, 0);
    EXPECT_EQ(Strong({"--min-efficiency", "90%", "-"}, table + "4,2.5\n").status, 0);
  }
  const std::string log = "on 1 nodes\ntook 10\non 2 nodes\ntook 5\non 4 nodes\nkilled\n";
  EXPECT_EQ(Strong({"--min-efficiency", "90%", "-e", R"(on (?P<n>\d+) nodes)", "-e",
                    R"(took (?P<sec>\d+))", "--name", "Solve/nodes={n}", "-"},
                   log)
                .status,
            3);
  EXPECT_EQ(Strong({"--min-efficiency", "90%", "--filter", "-/nodes:4", "-"},
                   Results({{1, 10}, {2, 5}, {4, 5}}))
                .status,
            0);
}

TEST_F(FitScalingTest, JsonAndCsvHoldTheSameFigures) {
  Write("a", Results({{0, 1}, {2, 8}, {4, 8}}));
  EXPECT_THAT(
      Squeezed(Strong({"--format", "json", "--min-efficiency", "75%", "--at", "8", "a"}).out),
      AllOf(HasSubstr(R"("status":"scaled")"),
            HasSubstr(R"({"n":8,"value":8,"low":null,"high":null,"speedup":1,"efficiency":0.25})"),
            EndsWith(R"("study":"strong","min_efficiency":0.75,"scaling":[{"n":[2,4],)"
                     R"("speedup":[1,1],"efficiency":[1,0.5],"serial":[null,1],)"
                     R"("serial_fraction":1,"falls_at":4}]})")));
  EXPECT_EQ(Strong({"--format", "csv", "a"}).out,
            "file,name,unit,n,samples,min,median,mean,max,stddev,model,speedup,efficiency,serial\n"
            "a,Solve/nodes=*,sec/op,0,1,1,1,1,1,,,,,\n"
            "a,Solve/nodes=*,sec/op,2,1,8,8,8,8,,8,1,1,\n"
            "a,Solve/nodes=*,sec/op,4,1,8,8,8,8,,8,1,0.5,1\n");
}

TEST_F(FitScalingTest, PlotsTheIdealTheLawAndTheLimit) {
  Strong({"--min-efficiency", "70%", "--plot", "a.svg", "amdahl"});
  EXPECT_EQ(CountInPlot("//path[title = 'ideal, from 1']"), 1);
  EXPECT_EQ(CountInPlot("//path[title = 'limit, 70%']"), 1);
  EXPECT_EQ(CountInPlot("//path[@class = 'dash c1'][title = 'serial fraction 5.0%']"), 2);
  EXPECT_EQ(CountInPlot("//path[contains(title, 'at 8: speed-up 5.93, efficiency 74.1%')]"), 2);
}

TEST_F(FitScalingTest, APeakBringsInItsUnitAndIsConverted) {
  EXPECT_THAT(Run({"fit", "--peak", "Gflop/s=48", "--peak", "GB/s=2", "gemm"}).out,
              AllOf(StartsWith("G/n=* sec/op: "),
                    HasSubstr("  at 1: 12, 25.0% of the peak\n  at 2: 24, 50.0% of the peak\n"),
                    EndsWith("  at 2: 1.5e+09, 75.0% of the peak\n")));
  EXPECT_THAT(Run({"fit", "--peak", "Gflop/s=48", "--format", "csv", "gemm"}).out,
              AllOf(HasSubstr(",model,peak_share\n"), EndsWith(",24,,,0.5\n")));
  EXPECT_THAT(Squeezed(Run({"fit", "--peak", "B/s=2G", "--format", "json", "gemm"}).out),
              AllOf(HasSubstr(R"("peak":2)"), HasSubstr(R"("peak_share":0.75})")));
  EXPECT_THAT(Strong({"--peak", "Gflop/s=48", "--plot", "a.svg", "gemm"}).out,
              AllOf(HasSubstr("serial  of peak\n"), EndsWith("0.0%    50.0%\n")));
  EXPECT_EQ(CountInPlot("//path[title = 'peak, 48.00']"), 1);
}

TEST_F(FitScalingTest, TheFirstStatisticIsFittedAndAllAreDrawnWithTheSamples) {
  std::string results;
  for (int n = 1; n <= 5; ++n) results += Results({{n, 2 * n}, {n, 3 * n}, {n, 7 * n}});
  Write("a", results);
  EXPECT_THAT(Output({"fit", "--stat", "min", "--stat", "mean", "--plot", "a.svg", "a"}),
              HasSubstr("model: 2*n\n"));
  EXPECT_EQ(CountInPlot("//path[@class = 'line c2'][title = 'Solve/nodes=*, mean']"), 1);
  // Each speck has one `h`, and the samples that are the minimum already have a large dot.
  EXPECT_EQ(CountInPlot("//path[@class = 'speck c1']"
                        "[string-length(@d) - string-length(translate(@d, 'h', '')) = 10]"),
            1);
}

TEST_F(FitScalingTest, RefusesBadCalls) {
  Write("waits", "BenchmarkW/1ms 1 5 ns/op\nBenchmarkW/2ms 1 5 ns/op\n");
  const std::pair<std::vector<std::string>, const char*> calls[] = {
      {{"fit", "--min-efficiency", "70%", "amdahl"}, "needs --scaling strong or --scaling weak"},
      {{"fit", "--scaling", "weak", "--max", "n", "amdahl"}, "--max limits a class"},
      {{"fit", "--scaling", "weak", "--min-efficiency", "0.7", "amdahl"}, "write 70% or 0.7%"},
      {{"fit", "--scaling", "weak", "--param", "ranks", "amdahl"},
       "no benchmark has a number for ranks; --param nodes would fit Solve/nodes=*"},
      {{"fit", "--scaling", "weak", "waits"}, "the parameter of W/* is a duration"},
      {{"fit", "--stat", "mode", "amdahl"}, "unknown value \"mode\""},
      {{"fit", "--peak", "48", "gemm"}, "is not UNIT=VALUE"},
      {{"fit", "--peak", "Gflop/s=0", "gemm"}, "with a value above 0"},
      {{"fit", "--peak", "tps=4", "gemm"}, "no result is in \"tps\"; use sec/op, Gflop/s or B/s"},
      {{"fit", "--peak", "ns/op=4", "gemm"}, "lower is better in sec/op"}};
  for (const auto& [call, message] : calls) EXPECT_THAT(Refusal(call), HasSubstr(message));
}

}  // namespace
}  // namespace benchsieve
