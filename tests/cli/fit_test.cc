#include <cmath>
#include <functional>
#include <pugixml.hpp>

#include "absl/strings/str_format.h"
#include "tests/support/cli.h"
#include "text/strings.h"

namespace benchsieve {
namespace {

using testing::AllOf;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

class FitTest : public CliTest {
 protected:
  // A result for each of n = 2, 4, 8, ...; `*` in the name stands for n.
  static std::string Sweep(const std::string& name, const std::function<double(double)>& cost,
                           const std::string& unit = "ns/op", int sizes = 6) {
    std::string lines;
    for (int n = 2; n <= 1 << sizes; n *= 2) {
      absl::StrAppendFormat(&lines, "Benchmark%s 1 %.12g %s\n",
                            Join(Split(name, '*'), std::to_string(n)), cost(n), unit);
    }
    return lines;
  }

  static double Linear(double n) { return 3 * n; }
  static double Square(double n) { return n * n; }

  // The lines that are not indented.
  static std::string Headings(std::string_view text) {
    std::string headings;
    for (const std::string_view line : Split(text, '\n')) {
      if (!line.empty() && line[0] != ' ') Append(headings, line, '\n');
    }
    return headings;
  }
};

TEST_F(FitTest, KeysThatMarkRepetitionsSplitNoSeries) {
  const std::string sweep = Sweep("S/n=*", Linear);
  const auto series_in = [&](const std::string& text) {
    return std::ranges::count(Headings(Run({"fit", "-"}, text).out), '*');
  };
  for (const char* key : {"seed", "rng_seed", "date"}) {
    EXPECT_EQ(series_in(Concat(key, ": 1\n", sweep, key, ": 2\n", sweep)), 1) << key;
  }
  for (const char* key : {"variant", "commit"}) {
    EXPECT_EQ(series_in(Concat(key, ": 1\n", sweep, key, ": 2\n", sweep)), 2) << key;
  }
  EXPECT_EQ(series_in(Concat("round: 1\npid: 7\n", sweep, "round: 2\npid: 9\n", sweep)), 1);
  std::string own_job;
  int job = 0;
  const std::string twice = sweep + sweep;
  for (const std::string_view line : Split(twice, '\n')) {
    Append(own_job, "job: ", std::to_string(++job), '\n', line, '\n');
  }
  EXPECT_EQ(series_in(own_job), 1);
}

TEST_F(FitTest, ALimitDoesNotPassABlowUpAtTheLargestSize) {
  Write("a", Sweep(
                 "S/n=*", [](double n) { return n < 256 ? n : 20 * n; }, "u", 8));
  const CliResult outcome = Run({"fit", "--max", "O(n log n)", "a"});
  EXPECT_EQ(outcome.status, 3);
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("S/n=* u: O(n)\n"), HasSubstr("  but at 256 it gives 2"),
                                 HasSubstr(", where 5120 was measured\n  UNDECIDED")));
  EXPECT_EQ(Run({"fit", "--max", "O(n^4)", "a"}).status, 0);
}

TEST_F(FitTest, ALimitFailsGrowthThatFitsNoClassAndSaysWhy) {
  const auto turns = [](double n) { return n * std::max(1.0, n / 512); };
  Write("a", Sweep("S/n=*", turns, "u", 12));
  const CliResult outcome = Run({"fit", "--max", "O(n log n)", "a"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out,
              EndsWith("  FAIL: grows faster than O(n log n)\n"
                       "    from n=512 to 4096 the cost rises 64-fold, like n^2.00, where "
                       "O(n log n) allows 11-fold\n"
                       "    the rise is spread over several sizes, so one cache that fills does "
                       "not explain it\n"));
  std::string json = Run({"fit", "--format", "json", "--max", "O(n)", "a"}).out;
  std::erase_if(json, [](char c) { return c == ' ' || c == '\n'; });
  EXPECT_THAT(json, HasSubstr(R"("excess":{"from":512,"to":4096,"factor":64,"allowed":8},)"
                              R"("jump":null,"verdict":"exceeds")"));
}

TEST_F(FitTest, ALimitPassesOneJumpAndSaysSo) {
  const auto jumps = [](double n) { return n < 64 ? 10 : 18; };
  Write("a", Sweep("S/n=*", jumps, "u", 10));
  EXPECT_THAT(Output({"fit", "--max", "O(1)", "a"}),
              EndsWith("  within O(1) apart from one jump, as when a cache fills\n"
                       "    from n=32 to 64 the cost rises 1.8-fold, where O(1) allows 1-fold\n"));
}

TEST_F(FitTest, ALimitDoesNotPassASweepThatWasLeftOut) {
  Write("a", Sweep("S/n=*-8", Linear) + Sweep("Q/size-*-8", Square));
  const CliResult outcome = Run({"fit", "--max", "O(n)", "a"});
  EXPECT_EQ(outcome.status, 3);
  EXPECT_THAT(outcome.err, EndsWith("; --param size would fit Q/size-*-8\n"));
  EXPECT_EQ(Run({"fit", "--max", "O(n)", "--param", "n", "--param", "size", "a"}).status, 1);
  EXPECT_EQ(Run({"fit", "a"}).status, 0);
}

TEST_F(FitTest, PrintsTheModelAndPredictions) {
  Write("a", Sweep("Scan/n=*-8", [](double n) { return 50 + 3 * n; }));
  EXPECT_EQ(Output({"fit", "--at", "1e3", "--at", "4KiB", "a"}),
            "Scan/n=*-8 sec/op: O(n)\n"
            "  model: 5e-08 + 3e-09*n\n"
            "  error: 0.0% over 6 points\n"
            "  at 1000: 3.05e-06 (3.05e-06 to 3.05e-06)\n"
            "  at 4KiB: 1.234e-05 (1.234e-05 to 1.234e-05)\n");
}

TEST_F(FitTest, FindsTheTextbookClassesInRealOutput) {
  EXPECT_EQ(Headings(Output({"fit", "testdata/fit/go.txt"})),
            "Sort/n=* sec/op: O(n log n)\nInsertion/n=* sec/op: O(n^2)\nHash/* sec/op: O(n)\n");
  for (const std::string file : {"testdata/fit/gbench.json", "testdata/fit/gbench.txt"}) {
    EXPECT_THAT(Refusal({"fit", file}), HasSubstr("--param arg or --param threads"));
    EXPECT_EQ(
        Headings(Output({"fit", "--param", "arg", "--param", "size", "--unit", "cpu-ns/op", file})),
        "BM_Sum/arg=* cpu-sec/op: O(n)\n"
        "BM_Threaded/arg=*/threads=1 cpu-sec/op: O(n)\n"
        "BM_Threaded/arg=*/threads=2 cpu-sec/op: O(n)\n"
        "BM_Pairs/size=* cpu-sec/op: O(n^2)\n");
  }
}

TEST_F(FitTest, FindsTheParameterOfAHyperfineScan) {
  EXPECT_THAT(Run({"fit", "testdata/formats/hyperfine-params.json"}).out,
              StartsWith("Command/cmd=gzip_-c_-*_words.txt/level=*/tool=gzip sec/op: "));
}

TEST_F(FitTest, ReadsWhatRunWrites) {
  const std::string run =
      "benchsieve run --range 'n=2:*2:32' --rounds 2 -n slow -n fast "
      "--harness 'echo BenchmarkA 1 {{n*n}} ns/op' --harness 'echo BenchmarkA 1 {{n}} ns/op' ";
  Shell(run + "-o out");
  EXPECT_EQ(Headings(Output({"fit", "out/slow.txt", "out/fast.txt"})),
            "out/slow.txt:\nA/n=* sec/op: O(n^2)\nout/fast.txt:\nA/n=* sec/op: O(n)\n");
  EXPECT_THAT(Shell(run + "-o - | benchsieve fit -").out,
              AllOf(HasSubstr("variant: slow\nA/n=* sec/op: O(n^2)\n"),
                    HasSubstr("variant: fast\nA/n=* sec/op: O(n)\n")));
}

TEST_F(FitTest, PackagesAndKeysTellSeriesApart) {
  Write("a", "pkg: p\nimpl: x\n" + Sweep("A/*", Linear) + "impl: y\n" + Sweep("A/*", Square) +
                 "pkg: q\n" + Sweep("A/*", Square));
  EXPECT_EQ(Headings(Output({"fit", "a"})),
            "pkg: p\nimpl: x\nA/* sec/op: O(n)\npkg: p\nimpl: y\nA/* sec/op: O(n^2)\n"
            "pkg: q\nA/* sec/op: O(n^2)\n");
  EXPECT_THAT(Output({"fit", "--format", "csv", "a"}),
              AllOf(HasSubstr(",model,pkg,impl\n"), HasSubstr(",p,y\n"), EndsWith(",q,\n")));
  EXPECT_THAT(Output({"fit", "--ignore", "impl", "--filter", "pkg:p", "a"}),
              StartsWith("A/* sec/op: O(n^2)\n  model: 1.5e-09*n + 5e-10*n^2\n"));
}

TEST_F(FitTest, APatternPoolsFilesAndAKeyCanBeTheParameter) {
  for (int n = 1; n <= 5; ++n) {
    Write(
        absl::StrFormat("%d.log", n),
        absl::StrFormat("cpu: kind %d\nnodes: %d\nBenchmarkSolve 1 %d ns/op\n", n / 5, n, 60 / n));
  }
  const CliResult outcome = Run({"fit", "--param", "nodes", "all=*.log"});
  EXPECT_THAT(outcome.out,
              StartsWith("Solve sec/op: O(1/n)\n  model: 6e-08/n, where n is nodes\n"));
  EXPECT_EQ(outcome.err, "1.log: the sizes of Solve were measured on different kinds of cpu\n");
}

TEST_F(FitTest, DurationsAreNanoseconds) {
  Write("a", Sweep("Wait/*ms", [](double n) { return n * 1e6; }));
  EXPECT_THAT(Output({"fit", "--at", "1m", "a"}),
              AllOf(HasSubstr("1e-09*n, where n is in ns\n"), HasSubstr("at 1m: 60 (60 to 60)")));
  EXPECT_EQ(Refusal({"fit", "--at", "100", "a"}),
            "benchsieve: --at 100: the parameter of Wait/* is a duration, such as 10ms\n");
}

TEST_F(FitTest, MaxDecidesTheExitStatus) {
  Write("square", Sweep("A/*", Square));
  Write("few", Sweep("B/*", Linear, "ns/op", 4));
  Write("narrow",
        "BenchmarkC/1000 1 9966 u\nBenchmarkC/1050 1 10538 u\nBenchmarkC/1100 1 11447 u\n"
        "BenchmarkC/1150 1 11693 u\nBenchmarkC/1200 1 12275 u\n");
  EXPECT_EQ(Run({"fit", "--max", "n^2", "square"}).status, 0);
  EXPECT_EQ(Run({"fit", "--max", "n^2", "square", "few"}).status, 3);
  const CliResult beyond = Run({"fit", "--max", "O(n)", "square", "few"});
  EXPECT_EQ(beyond.status, 1);
  EXPECT_THAT(beyond.out, HasSubstr("\n  FAIL: grows faster than O(n)\n"));
  const CliResult open = Run({"fit", "--max", "O(n)", "narrow"});
  EXPECT_EQ(open.status, 3);
  EXPECT_THAT(open.out, HasSubstr("  also fits: n\n  UNDECIDED: may grow faster than O(n)"));
}

TEST_F(FitTest, AFailedBenchmarkFailsALimit) {
  Write("a", Sweep("A/*", Linear) + "--- FAIL: BenchmarkA/128\n");
  const CliResult unlimited = Run({"fit", "a"});
  EXPECT_EQ(unlimited.status, 0);
  EXPECT_THAT(unlimited.err, HasSubstr("a:7: "));
  const CliResult limited = Run({"fit", "--max", "n", "a"});
  EXPECT_EQ(limited.status, 1);
  EXPECT_THAT(limited.out, EndsWith("FAIL: a:7: A/128 failed\n"));
}

TEST_F(FitTest, RatesAreListedAndPassNoLimit) {
  Write("a", Sweep("A/*", Linear, "MB/s", 2));
  EXPECT_EQ(Output({"fit", "a"}),
            "A/* B/s: not fitted, as higher is better\n  at 2: 6e+06\n  at 4: 1.2e+07\n");
  const CliResult limited = Run({"fit", "--max", "n", "a"});
  EXPECT_EQ(limited.status, 3);
  EXPECT_THAT(limited.err, HasSubstr("--max has nothing to judge"));
}

TEST_F(FitTest, SaysWhatItLeavesOut) {
  const CliResult outcome =
      Run({"fit", "-"}, Sweep("A/*", Linear, "ns/op", 4) +
                            "BenchmarkA/0 1 1 ns/op\nBenchmarkA/32 1 0 ns/op\n"
                            "BenchmarkPlain 1 1 ns/op\n");
  EXPECT_EQ(outcome.status, 3);
  EXPECT_EQ(outcome.out,
            "A/* sec/op: too few points\n  has 4 sizes, and a model needs 5\n"
            "  left out: 2 points where n is below 1 or the value is not above 0\n");
  EXPECT_EQ(outcome.err,
            "benchsieve: leaving out 1 benchmark without a number that varies: Plain\n");
}

TEST_F(FitTest, NoAllocationAtAnySizeIsConstant) {
  EXPECT_THAT(Output({"fit", "--unit", "allocs/op", "--max", "O(1)", "testdata/fit/go.txt"}),
              HasSubstr("Hash/* allocs/op: O(1)\n  model: 0\n"));
}

TEST_F(FitTest, WildValuesGetNoConfidentClass) {
  Write("zigzag", Sweep("A/*", [](double n) { return std::fmod(std::log2(n), 2) + 0.5; }));
  EXPECT_THAT(Output({"fit", "zigzag"}), HasSubstr(", poor fit\n"));
  Write("vast", Sweep(
                    "A/*", [](double n) { return std::pow(n, 200) * 1e-200; }, "u", 5));
  const CliResult vast = Run({"fit", "--plot", "a.svg", "vast"});
  EXPECT_EQ(vast.out, "A/* u: no model fits\n");
  EXPECT_EQ(vast.status, 3);
}

TEST_F(FitTest, CsvAndStatUseEachSizesSamples) {
  Write("a,b", Sweep("A/*", Linear, "u") +
                   Sweep(
                       "A/*", [](double n) { return 4 * n; }, "u") +
                   Sweep(
                       "A/*", [](double n) { return 11 * n; }, "u") +
                   "BenchmarkA/0 1 7 u\n");
  EXPECT_THAT(Output({"fit", "--format", "csv", "a,b"}),
              testing::ContainsRegex("^file,name,unit,n,samples,min,median,mean,max,stddev,model\n"
                                     "\"a,b\",A/\\*,u,0,1,7,7,7,7,,\n"
                                     "\"a,b\",A/\\*,u,2,3,6,8,12,22,8.71779788708[0-9]*,[78]"));
  for (const auto& [stat, model] :
       {std::pair{"min", "3*n"}, {"median", "4*n"}, {"mean", "6*n"}, {"max", "11*n"}}) {
    EXPECT_THAT(Output({"fit", "--stat", stat, "a,b"}), HasSubstr(Concat("model: ", model, '\n')));
  }
}

TEST_F(FitTest, UsersTextIsNoFormulaAndNoControlCharacter) {
  Write("+a",
        "v: -O2\n" + Sweep("=A\b/*", Linear, "@u") + "v: @x\a\n" + Sweep("=A\b/*", Square, "@u"));
  EXPECT_THAT(Output({"fit", "--format", "csv", "+a"}),
              AllOf(HasSubstr("\n'+a,'=A\b/*,'@u,2,1,6,"), HasSubstr(",'-O2\n")));
  EXPECT_THAT(Output({"fit", "+a"}), HasSubstr("v: @x\\x07\n=A\\x08/* @u: O(n^2)\n"));
}

TEST_F(FitTest, JsonHoldsTheSameFacts) {
  Write("a", Sweep("A/n=*", Square, "u") + Sweep("B/*", Linear, "u", 2));
  CliResult outcome = Run({"fit", "--format", "json", "--max", "n", "--at", "100", "a"});
  EXPECT_EQ(outcome.status, 1);
  std::erase_if(outcome.out, [](char c) { return c == ' ' || c == '\n'; });
  EXPECT_THAT(
      outcome.out,
      AllOf(StartsWith(
                R"j({"version":1,"command":"fit","outcome":"fail","stat":"median","max":"O(n)")j"),
            HasSubstr(R"j("param":"n","param_type":"number","status":"fitted","class":"O(n^2)")j"),
            HasSubstr(R"("formula":"1*n^2")"),
            HasSubstr(R"("verdict":"exceeds","predictions":[{"n":100,"value":)"),
            HasSubstr(R"("status":"too_few_points","class":null)"),
            EndsWith(R"({"n":4,"samples":1,"min":12,"median":12,"mean":12,"max":12,"stddev":null,)"
                     R"("model":null}]}]})")));
}

TEST_F(FitTest, PlotsEverySeriesAndKeepsNamesAsText) {
  const std::string hostile = "X</script><img&src=x>";
  std::string results = Sweep(hostile + "/*", Linear, "B/op");
  for (char c = 'A'; c <= 'J'; ++c) results += Sweep(Concat(c, "/*"), Square);
  Write("a", results);
  Output({"fit", "--at", "1000", "--plot", "a.svg", "a"});
  const std::string svg = folder().Read("a.svg");
  pugi::xml_document document;
  ASSERT_TRUE(document.load_string(svg.c_str()));
  const auto count = [&](const std::string& text) {
    return document.select_nodes(("//text[. = '" + text + "']").c_str()).size();
  };
  EXPECT_EQ(count(hostile + "/*: O(n)"), 1);
  for (char c = 'A'; c <= 'J'; ++c) EXPECT_EQ(count(Concat(c, "/*: O(n^2)")), 1) << c;
  EXPECT_EQ(count("B/op (median)"), 1);
  EXPECT_EQ(count("sec/op (median)"), 2);  // Ten series are more than there are colours.
  EXPECT_THAT(svg, Not(HasSubstr("<img")));
}

TEST_F(FitTest, RefusesBadCalls) {
  const std::string results = Sweep("A/*", Linear);
  Write("a", results);
  EXPECT_THAT(Refusal({"fit", "--max", "O(n^5)", "a"}), HasSubstr("is no class; use O(1/n), O(1)"));
  EXPECT_THAT(Refusal({"fit", "--at", "0", "a"}), HasSubstr("is no size of 1 or more"));
  EXPECT_THAT(Refusal({"fit", "--at", "big", "a"}), HasSubstr("is no size of 1 or more"));
  EXPECT_THAT(Refusal({"fit", "--unit", "B/op", "a"}),
              HasSubstr("no result is in \"B/op\"; use sec/op"));
  EXPECT_THAT(Refusal({"fit", "--filter", ".name:B", "a"}), HasSubstr("no result matches"));
  EXPECT_THAT(Refusal({"fit", "--ignore", "/n", "a"}), HasSubstr("is no configuration key"));
  EXPECT_THAT(Refusal({"fit", "--plot", "a", "a"}), HasSubstr("does not end in .svg"));
  EXPECT_EQ(folder().Read("a"), results);
  EXPECT_EQ(Run({"fit", "--plot", "absent/a.svg", "a"}).status, 2);
}

}  // namespace
}  // namespace benchsieve
