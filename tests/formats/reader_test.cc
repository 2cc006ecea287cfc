// The shared rules, and what each reader does with odd and damaged input.

#include <filesystem>

#include "formats/common/readers.h"
#include "formats/common/units.h"
#include "tests/formats/reading.h"
#include "tests/support/scratch.h"

namespace benchsieve::formats {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

std::string Saved(const std::string& file) { return FileText("testdata/formats/" + file); }

std::string Console(std::string_view rows) {
  return Concat("Benchmark   Time   CPU   Iterations\n", rows);
}

TEST(NameTest, NamesThatCleanUpAlikeStayApart) {
  EXPECT_EQ(Converted("name,ns/op\na b,1\nA_b#01,2\na_b,3\na b,4\n"),
            "BenchmarkA_b 1 1 ns/op\nBenchmarkA_b#01 1 2 ns/op\nBenchmarkA_b#02 1 3 ns/op\n"
            "BenchmarkA_b 1 4 ns/op\n");
}

TEST(UnitTest, RescalingAddsNoRoundingError) {
  EXPECT_EQ(Measure(6.87, "us").number, 6870);
  EXPECT_EQ(Measure(1.1, "s").number, 1.1e9);
  EXPECT_EQ(Measure(1.5, "min").number, 9e10);
  EXPECT_EQ(Measure(2, "GiB / ms").number, 0x1p31 * 1000);
  EXPECT_EQ(Measure(2, "GiB / ms").unit, "B/s");
  EXPECT_EQ(Measure(2, "req/hour").unit, "req/hour");
  EXPECT_EQ(Measure(2, "MS").unit, "MS");
  EXPECT_THAT(Read("name,time_s\na,1e305\na,1\n").warnings,
              ElementsAre("in:2: BenchmarkA has +Inf ns/op; that value is left out"));
}

TEST(SampleTest, AProcessIsASampleUnlessTheUserSaysOtherwise) {
  constexpr std::string_view kSuite = R"({"metadata": {"name": "a", "unit": "integer"},
      "benchmarks": [{"runs": [{}, {"values": [1, 3]}, {"values": [6]}]}]})";
  EXPECT_EQ(Converted(kSuite), "BenchmarkA 1 2 count\nBenchmarkA 1 6 count\n");
  EXPECT_EQ(Converted(kSuite, {.samples = Samples::kAll}),
            "BenchmarkA 1 1 count\nBenchmarkA 1 3 count\nBenchmarkA 1 6 count\n");
  EXPECT_EQ(Converted(kSuite, {.samples = Samples::kFile}), "BenchmarkA 1 4 count\n");

  EXPECT_THAT(Read(Saved("jmh-modes.json")).warnings, ElementsAre(HasSubstr("one process")));
  EXPECT_THAT(Read(Saved("jmh-modes.json"), {.samples = Samples::kAll}).warnings, ElementsAre());
  EXPECT_THAT(Read(Saved("libtest.txt"), {.samples = Samples::kFile}).text, HasSubstr("--- FAIL"));
}

TEST(SampleTest, SummariesOfSeveralRunsAreSeveralSamples) {
  SummaryTally tally;
  const auto warning = [&] { return tally.Warning().value_or(Diagnostic()).ToString(); };
  Converted("a(RunTime): 1 us.\nb(RunTime): 1 us.\n", {.summaries = &tally});
  EXPECT_THAT(warning(), StartsWith("in: summary only for BenchmarkA and 1 other: "));
  Converted("a(RunTime): 2 us.\n", {.summaries = &tally});
  EXPECT_THAT(warning(), StartsWith("in: summary only for BenchmarkB: "));
  Converted("b(RunTime): 2 us.\n", {.summaries = &tally});
  EXPECT_EQ(warning(), "");
}

TEST(ContextTest, IsSetOnlyOnRequestAndAlwaysReadsBack) {
  constexpr std::string_view kRun = R"({"context": {"Build Type": "a\nb", "3:d": "x", "cpus": 2},
      "benchmarks": [{"name": "a", "real_time": 1, "cpu_time": 2, "time_unit": "ns"}]})";
  EXPECT_EQ(Converted(kRun), "BenchmarkA 1 1 ns/op 2 cpu-ns/op\n");
  EXPECT_EQ(
      Converted(Concat(kRun, R"([{"name": "b", "unit": "B", "value": 3}])"), {.context = true}),
      "build-type: a b\nx3-d: x\nBenchmarkA 1 1 ns/op 2 cpu-ns/op\n"
      "build-type:\nx3-d:\nBenchmarkB 1 3 B\n");
}

TEST(DetectionTest, FindsDocumentsAmongOtherText) {
  constexpr std::string_view kResult = R"({"a": {"latency": {"value": 5}}})";
  EXPECT_EQ(Converted(Concat("[1/2] build\n{1 2}\n{\"level\": 3}\n", kResult, "\ndone\n")),
            "BenchmarkA 1 5 ns/op\n");
  EXPECT_THAT(Read(Concat("b(RunTime): 1 us.\n", kResult)).warnings,
              ElementsAre(StartsWith("in:2: the JSON of bmf is not read")));
  EXPECT_EQ(Read("{\"level\": 3}\nname,time_s\na,1\n").error, "unknown");
  EXPECT_EQ(Read("Compiling, please wait\n  Files: 3\n").error, "unknown");
}

TEST(DetectionTest, TimeStampsOfALogAreNoPartOfNames) {
  EXPECT_EQ(Converted("2025-03-04T10:00:07.1234567Z fib  time:   [1 ns 2 ns 3 ns]\n"),
            "BenchmarkFib 1 2 ns/op\n");
}

TEST(DetectionTest, OneLogMayHoldSeveralHarnesses) {
  EXPECT_EQ(Converted("test a ... bench: 5 ns/iter (+/- 1)\nb  time:   [1 ns 2 ns 3 ns]\n"),
            "BenchmarkA 1 5 ns/op\nBenchmarkB 1 2 ns/op\n");
  EXPECT_EQ(Converted("a: 1ms - timer ended\nb: 2ms\n", {.from = "console-time"}),
            "BenchmarkA 1 1000000 ns/op\nBenchmarkB 1 2000000 ns/op\n");
}

TEST(DetectionTest, EachNameInTheTableIsListedOnceAndEachRowCanBeChosen) {
  const std::vector<FormatInfo> listed = AllFormats();
  for (const HarnessFormat& format : kFormats) {
    EXPECT_EQ(std::ranges::count(listed, format.name, &FormatInfo::name),
              format.name.empty() ? 0 : 1)
        << format.name;
    EXPECT_TRUE(format.reader.is_json != nullptr || !format.reader.marks[0].empty()) << format.name;
  }
}

TEST(DetectionTest, FromAllowsOneFormat) {
  EXPECT_THAT(Read(Saved("hyperfine-basic.json"), {.from = "jmh"}).error,
              StartsWith("in: no results in the format jmh"));
  EXPECT_EQ(Converted("name,time_ns\na,1\n", {.from = "csv"}), "BenchmarkA 1 1 ns/op\n");
  EXPECT_EQ(Converted(R"([{"name": "a", "unit": "pt", "value": 3}])", {.from = "gha-bigger"}),
            "Unit pt better=higher\nBenchmarkA 1 3 pt\n");
  constexpr std::string_view kNode = "a: 1.5ms\nb: 1:02.5 (m:ss.mmm)\nnote: soon\n";
  EXPECT_EQ(Read(kNode).error, "unknown");
  ExpectSameValues(Converted(kNode, {.from = "console-time"}),
                   "BenchmarkA 1 1.5e6 ns/op\nBenchmarkB 1 62.5e9 ns/op\n", 0);
}

TEST(GbenchTest, TellsAggregatesFromBenchmarksThatLookLikeThem) {
  const std::string repeated = "A 1 ns 1 ns 2\nA 3 ns 3 ns 2\n";
  const std::string aggregates = "A_mean 2 ns 2 ns 2\nA_median 2 ns 2 ns 2\nA_stddev 1 ns 1 ns 2\n";
  const std::string samples =
      "BenchmarkA 2 1 ns/op 1 cpu-ns/op\nBenchmarkA 2 3 ns/op 3 cpu-ns/op\n";
  const std::string slow = "BenchmarkA_slow 2 9 ns/op 9 cpu-ns/op\n";
  EXPECT_EQ(Converted(Console(repeated + aggregates + "A_max 3 ns 3 ns 2\n" +
                              "A_slow 9 ns 9 ns 2\nA_slow 9 ns 9 ns 2\n")),
            samples + slow + slow);
  EXPECT_EQ(Converted(Console(repeated + "A_mean 2 ns 2 ns 2\n")), samples);
  EXPECT_EQ(Converted(Console(repeated) + Console(aggregates)),
            samples + "BenchmarkA 1 2 ns/op 2 cpu-ns/op\n");
  EXPECT_EQ(ValuesIn(Converted(Console("BM_mean 1 ns 1 ns 70\nBM_median 1 ns 1 ns 50\n"
                                       "BM_stddev 1 ns 1 ns 60\n")))
                .size(),
            3 * 2);
}

TEST(GbenchTest, ReadsJsonOfAnyAgeAndWithMemoryCounters) {
  const auto run = [](std::string_view name, std::string_view more) {
    return Concat(R"({"name": ")", name,
                  R"(", "iterations": 9, "real_time": 1, "cpu_time": 1, "time_unit": "ns")", more,
                  "}");
  };
  const std::string memory =
      run("A/std::set/k:v", R"(, "allocs_per_iter": 2, "max_bytes_used": 8)");
  EXPECT_EQ(Converted(Concat(R"({"context": {}, "benchmarks": [)",
                             Join({memory, run("B_mean", ""), run("B_median", ""),
                                   run("B_stddev", ""), R"({"name": "B_RMS", "rms": 0.1})"},
                                  ","),
                             "]}")),
            "BenchmarkA/std::set/k=v 9 1 ns/op 1 cpu-ns/op 2 allocs/op 8 max_bytes_used\n"
            "BenchmarkB 1 1 ns/op 1 cpu-ns/op\n");
}

TEST(GbenchTest, ALoneDocumentReadsAsOneAmongOtherText) {
  for (const char* file : {"gbench-old.json", "gbench-trouble.json"}) {
    const Recording lone = Record([&](Recorder& recorder) {
      const auto found = ParseIfOnlyGbenchJson(Saved(file), "in", {.context = true});
      if (!found) return Error("it is not read alone");
      RecordResults(*found, {}, recorder);
      return absl::OkStatus();
    });
    const Recording among_text = Read(Saved(file) + "\ndone\n", {.context = true});
    EXPECT_THAT(lone.text, HasSubstr("BenchmarkBM_Copy/arg=64 "));
    EXPECT_EQ(lone.text, among_text.text);
    EXPECT_EQ(lone.warnings, among_text.warnings);
  }
}

TEST(GbenchTest, ACutConsoleRowIsNeverMisread) {
  const std::string row = "A      12.5 ns      12.5 ns     100 bytes_per_second=18.5Gi/s";
  auto whole = ValuesIn(Converted(Console(row)));
  for (size_t size = row.find("ns") + 2; size < row.size(); ++size) {
    const Recording cut = Read(Console(row.substr(0, size)));
    for (const auto& [key, values] : ValuesIn(cut.text)) EXPECT_EQ(values, whole[key]) << size;
    EXPECT_TRUE(!cut.text.empty() || !cut.warnings.empty()) << size;
  }
}

TEST(GbenchTest, ReadsCsvThatASpreadsheetSaved) {
  EXPECT_EQ(Converted("name;iterations;real_time;cpu_time;time_unit;label\nA;5;1,5;2;us;x\n"
                      "some output\n\n"),
            "BenchmarkA 5 1500 ns/op 2000 cpu-ns/op\n");
  EXPECT_EQ(Converted("Time Unit,Name,Iterations,CPU Time,Real Time,Notes\nns,A,5,2,1,checked\n"),
            "BenchmarkA 5 1 ns/op 2 cpu-ns/op\n");
}

TEST(TextFormatTest, ReadsEachMark) {
  const std::pair<const char*, const char*> samples[] = {
      {"Loop(RunTime): 2.5 us.\n", "BenchmarkLoop 1 2500 ns/op\n"},
      {"SUCCESS: sort   :    0.005ms +/-  0.6% on luau -O2 ( +1.000%, likely same)\n",
       "BenchmarkSort/vm=luau_-O2 1 5000 ns/op\n"},
      {"step: one: 0.5ms - timer ended\nother: 3ms\n", "BenchmarkStep:_one 1 500000 ns/op\n"},
      {"test a ... Warning: slow\nmore\nbench:  1,200 cycles/iter (+/- 9)\ntest b ... ok\n",
       "BenchmarkA 1 1200 cycles/op\n"},
      {"  user system total real\n 0.0 0.0 0.000001 ( 0.000002)\n>avg: 1.0 1.0 1.0 ( 1.0)\n",
       "BenchmarkReport1 1 2000 ns/op 1000 cpu-ns/op\n"},
      {"size  user system total real\n9 a 0.0 0.0 0.000001 ( 0.000002) (1)\n",
       "BenchmarkX9_a 1 2000 ns/op 1000 cpu-ns/op\n"},
      {"plain\n  Instructions:  12 (+1.0%)\n\nnote\nm::f big:30\noutput\n  ==== CALLGRIND ====\n"
       "  Instructions:  7|9  (-22%)\n  ==== DHAT ====\n  Total bytes: 3|N/A\n  Reads: N/A|4\n"
       "Other:\n  Files: 3\n",
       "Unit instructions assume=exact\nBenchmarkPlain 1 12 instructions\n"
       "Unit dhat-total-bytes assume=exact\n"
       "BenchmarkM::f/id=big 1 7 instructions 3 dhat-total-bytes\n"},
      {"[ 0.00%] · For p commit abc123 <main>:\n[50.00%] ··· m.time_a   1.5±0.1μs\n"
       "[50.00%] · For p commit def456:\n[99.00%] ··· m.time_a   2μs\n",
       "BenchmarkM.time_a/commit=abc123 1 1500 ns/op\n"
       "BenchmarkM.time_a/commit=def456 1 2000 ns/op\n"},
  };
  for (const auto& [text, records] : samples) EXPECT_EQ(Converted(text), records) << text;
}

TEST(JsonFormatTest, ReadsFilesWithoutRawData) {
  const std::pair<const char*, const char*> samples[] = {
      {R"({"results": [{"command": "ls", "mean": 3e-9, "median": 2e-9}]})",
       "BenchmarkCommand/cmd=ls 1 2 ns/op\n"},
      {R"([{"benchmark": "A.b", "mode": "avgt", "threads": 1,
            "primaryMetric": {"score": 2, "scoreUnit": "us/op"},
            "secondaryMetrics": {"·gc.alloc.rate.norm": {"score": 24}}}])",
       "BenchmarkA.b/mode=avgt/threads=1 1 2000 ns/op 24 B/op\n"},
      {R"({"HostEnvironmentInfo": {}, "Benchmarks": [{"Type": "A", "Method": "b",
           "Parameters": "q=x&y&n=2", "Statistics": {"Median": 7},
           "Memory": {"BytesAllocatedPerOperation": 24}}]})",
       "BenchmarkA.b/q=x&y/n=2 1 7 ns/op 24 B/op\n"},
      {R"({"machine_info": {}, "benchmarks": [{"fullname": "t.py::a[x/y]",
           "stats": {"median": 2e-9}}]})",
       "pkg: t.py\nBenchmarkA/param=x_y 1 2 ns/op\n"},
      {R"([{"name": "a", "hz": 1, "mean": 0.5}])", "BenchmarkA 1 500000 ns/op\n"},
      {R"({"version": "6", "module_path": "m::f", "id": "big", "profiles": [{"tool": "Callgrind",
           "summaries": {"total": {"summary": {"Callgrind": {
             "Ir": {"metrics": {"Both": [{"Int": 7}, {"Int": 9}]}},
             "Gone": {"metrics": {"Right": {"Int": 1}}},
             "Rate": {"metrics": {"Left": {"Float": 0.5}}}}}}}}]})",
       "Unit instructions assume=exact\nUnit rate assume=exact\n"
       "BenchmarkM::f/id=big 1 7 instructions 0.5 rate\n"},
  };
  for (const auto& [text, records] : samples) EXPECT_EQ(Converted(text), records) << text;
}

TEST(TableTest, ReadsWhatSpreadsheetsSave) {
  EXPECT_EQ(Converted("Report;;\nLab;B;\n\nMethod;Run 1 (ns);Run 2 (ns)\n a ;1,250;2,500\n;;\n"),
            "BenchmarkA 1 1.25 ns/op\nBenchmarkA 1 2.5 ns/op\n");
  EXPECT_EQ(Converted("n,time_ns\n8,1\nn,time_ns\n8,2\n"),
            "BenchmarkRow/n=8 1 1 ns/op\nBenchmarkRow/n=8 1 2 ns/op\n");
  EXPECT_EQ(Read("name,mode,time_ns\na,x,\na,,2\n").text, "BenchmarkA 1 2 ns/op\n");
  EXPECT_EQ(Converted("Test,Name,Iterations,Value\na,b,\"1,000\",2\n"),
            "BenchmarkA/name=b 1000 2 value\n");
}

TEST(TableTest, AHeaderOfInvisibleCharactersStillGivesAUnit) {
  EXPECT_EQ(Converted("name,\x01\na,2\n"), "BenchmarkA 1 2 value\n");
  EXPECT_EQ(Converted("name,\u2003(ms)\na,2\n"), "BenchmarkA 1 2000000 ns/op\n");
}

TEST(TroubleTest, ARefusalNamesLineAndCause) {
  const std::string deep = Concat("<Catch>", Join(std::vector<std::string>(300, "<a>"), ""),
                                  Join(std::vector<std::string>(300, "</a>"), ""), "</Catch>");
  const std::string catch2 = Saved("catch2-v3.txt");
  const std::pair<std::string, std::string> refusals[] = {
      {"name,time_ms\na,1\na\n", "in:3: this row has 1 field, but the header in line 1 has 2"},
      {"name,time_ms\na,slow\na,1\n", R"(in:2: "slow" in the column "time_ms" is not a number)"},
      {"name,time_ms\na,1\n,2\n", "in:3: this row has no name"},
      {"name,time_ms\na,1\n\"b,2\n", "in:3: a quote in this row is never closed"},
      {"name,iterations,value\na,1.5,1\n",
       R"(in:2: "1.5" in the column "iterations" is not a count)"},
      {"name\ttime_ms\na\t7\na\t1,250\n", R"(in:3: the comma in "1,250" may be a decimal mark)"},
      {"name;time_ms\na;1,5\na;2.5\n", R"(in:2: the comma in "1,5" has no meaning that fits)"},
      {"name,iterations,real_time,cpu_time,time_unit\n\"A\",5,1", "in:2: this row has 3 fields"},
      {"a(RunTime): 1,5 us.\n", R"(in:1: the comma in "1,5" does not group thousands)"},
      {"{\"context\": {},\n\"benchmarks\": [", "in:2: invalid JSON: the text ends too soon"},
      {"{\"context\": {}, \"benchmarks\": [\n{\"name\": \"a\"}]}",
       R"(in:2: "real_time" should be a number, but is missing; expected the JSON of gbench)"},
      {R"({"results": [{"command": "a", "times": 1}]})", R"(in:1: "times" should hold an array)"},
      {R"({"results": [{"command": "a", "times": [1], "exit_codes": [0, 0]}]})",
       "differ in length"},
      {R"({"result_columns": ["result", "params"], "results": {"a": [[1], [["1", "2"]]]}})",
       "an item for each choice"},
      {R"({"version": "8", "module_path": "a", "profiles": []})", "only 6 and 7 are read"},
      {"{\"a\":" + std::string(100000, '['), "nested deeper than the limit"},
      {deep, "in:1: invalid XML: nested deeper than the limit of 200"},
      {"<Catch>\n<TestCase name=\"a\">\n", "in:2: invalid XML: "},
      {"<Catch><BenchmarkResults name=\"a\"/></Catch>",
       "<mean> should be a number, but is missing"},
      {catch2.substr(0, catch2.find("413.617")), R"(in:18: the entry of "fib 10" ends before)"},
  };
  for (const auto& [text, message] : refusals) {
    const Recording recording = Read(text);
    EXPECT_THAT(recording.error, HasSubstr(message));
    EXPECT_EQ(recording.text, "");
  }
}

TEST(TroubleTest, WhatIsLeftOutIsWarnedOf) {
  const std::pair<std::string, std::string> warnings[] = {
      {Saved("hyperfine-failed.json"), "cmd=flaky had an exit code other than 0 in 2 of 4 runs"},
      {"name,time_s\na,1\nb,2\nTotal,3\n", "in:4: this row is the total of those above"},
      {"test a ... bench:  12", "in:1: BenchmarkA is cut or damaged"},
      {"a  time:   [1.0 ns 2.", "in:1: this estimate is cut short"},
      {"a x 12 ops/sec ±1.0% (5 ru", "in:1: this result is cut short"},
      {"a: \nb x 12 ops/sec ±1.0% (5 runs sampled)", "or a benchmark that threw an error"},
      {"a(RunTime): 1.", "in:1: this result is cut or damaged"},
      {" user system total real\na 0.100000 0.0", "in:2: this row is cut short"},
      {"[50.00%] ··· m.time_a   1.5", "has the unreadable value"},
      {"Benchmark Time CPU Iterations  hits  misses\nA 1 ns 1 ns 1 5\n", "not all counters"},
      {R"([{"Julia": "1"}, [["TrialRatio", {}]]])", "is a \"TrialRatio\" and is not read"},
      {R"([{"name": "a", "hz": 1, "mean": 1}, {"name": "b"}])", "BenchmarkB was skipped"},
      {R"(<Catch><TestCase name="a"><OverallResult success="false"/></TestCase></Catch>)",
       "BenchmarkA has a failed assertion"},
  };
  for (const auto& [text, message] : warnings) {
    EXPECT_THAT(Read(text).warnings, ElementsAre(HasSubstr(message))) << text;
  }
}

// Puts a value of another type in the place of members all over each saved document.
TEST(TroubleTest, AWrongTypeGivesARefusalOrWellFormedRecords) {
  constexpr std::string_view kValues[] = {"null", "[]", "{}", "\"\"", "-1e300", "[[null]]", "true"};
  int refusals = 0;
  size_t turn = 0;
  for (const auto& entry : std::filesystem::directory_iterator("testdata/formats")) {
    if (entry.path().extension() != ".json" || entry.file_size() > 6000) continue;
    const std::string text = FileText(entry.path());
    for (size_t at = 0; (at = text.find("\":", at)) != std::string::npos; at += text.size() / 30) {
      std::string changed = text;
      changed.insert(at + 2, Concat(kValues[turn++ % std::size(kValues)], ", \"moved\":"));
      const Recording recording = Read(changed);
      refusals += recording.error.starts_with("in:") ? 1 : 0;
      EXPECT_TRUE(recording.error.empty() || recording.text.empty()) << changed;
      EXPECT_THAT(recording.text, testing::Not(testing::ContainsRegex("[^ \n]  | NaN |Inf ")));
    }
  }
  EXPECT_GT(refusals, 20);
}

}  // namespace
}  // namespace benchsieve::formats
