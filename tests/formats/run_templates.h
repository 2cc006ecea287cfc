// For each reader, the shape of one run of its harness, from which tests write runs of their own.
#pragma once

#include <string_view>

#include "formats/common/readers.h"

namespace benchsieve::formats {

// How well a format lets benchmarks with similar names be told apart.
enum class Names : uint8_t {
  kWords,  // Its names hold no blanks.
  kTexts,  // They may hold blanks.
  kTwins,  // And one run may even have the same name twice.
};

// `item` stands once for each benchmark, with its `$name`, its `$place` in the run, and its time in
// `$ps`, `$ns`, `$us`, `$ms` or `$s`, or as a `$rate` or a `$count` of iterations.
struct RunTemplate {
  // The one of a row's two readers that is set, or neither for the table reader.
  struct Target {
    constexpr Target() = default;
    constexpr Target(LineReader* reader)
        : read_lines(reader) {}  // NOLINT(google-explicit-constructor)
    constexpr Target(JsonReader* reader)
        : read_json(reader) {}  // NOLINT(google-explicit-constructor)
    LineReader* read_lines = nullptr;
    JsonReader* read_json = nullptr;
  };

  Target target;
  Names names;
  std::string_view head;
  std::string_view item;  // Those of a JSON document get commas between them.
  std::string_view tail = "";
  std::string_view from = "";
};

// clang-format off
inline constexpr RunTemplate kRunTemplates[] = {
    {ReadGbench, Names::kTwins, R"({"context": {}, "benchmarks": [)",
     R"({"name": "$name", "family_index": $place, "real_time": $us, "cpu_time": 1, "time_unit": "us"})", "]}"},
    {ReadGbenchConsole, Names::kTwins, "Benchmark   Time   CPU   Iterations\n", "$name   $us us   1 us   $count\n"},
    {ReadGbenchCsv, Names::kTwins, "name,iterations,real_time,cpu_time,time_unit\n", "\"$name\",$count,$us,1,us\n"},
    {ReadCatch2Console, Names::kTwins,
     "benchmark name                       samples       iterations    est run time\n--------------------\n",
     "$name   100   5   9 ms\n   $us us   1 ns   9 s\n   7 ns   6 ns   8 ns\n\n"},
    {ReadCatch2Xml, Names::kTwins, "<Catch2TestRun><TestCase name=\"t\">\n",
     R"(<BenchmarkResults name="$name"><mean value="$ns"/></BenchmarkResults>)", "</TestCase></Catch2TestRun>\n"},
    {ReadNanobench, Names::kTwins, R"({"results": [)",
     R"({"name": "$name", "batch": 1, "unit": "op", "measurements": [{"elapsed": $s}]})", "]}"},
    {ReadHyperfine, Names::kTwins, R"({"results": [)", R"({"command": "$name", "times": [$s], "exit_codes": [0]})", "]}"},
    {ReadPytest, Names::kTexts, R"({"machine_info": {}, "benchmarks": [)",
     R"({"fullname": "t.py::t[$name]", "params": {"n": 1}, "stats": {"data": [$s]}})", "]}"},
    {ReadPyperf, Names::kTwins, R"({"benchmarks": [)", R"({"metadata": {"name": "$name"}, "runs": [{"values": [$s]}]})", "]}"},
    {ReadAsv, Names::kTexts, R"({"result_columns": ["result"], "results": {)", R"("m.time_$name": [[$s]])", "}}"},
    {ReadAsvConsole, Names::kWords, "", "[50.00%] ··· m.time_$name   $us±0.1μs\n"},
    {ReadJmh, Names::kTexts, "[",
     R"({"benchmark": "p.C.m", "params": {"k": "$name"}, "mode": "thrpt", "threads": 1, "primaryMetric": {"score": $rate, "scoreUnit": "ops/s"}})", "]"},
    {ReadDotnet, Names::kTwins, R"({"HostEnvironmentInfo": {}, "Benchmarks": [)",
     R"({"Type": "C", "Method": "M", "Parameters": "K=$name", "Statistics": {"Median": $ns}})", "]}"},
    {ReadLibtest, Names::kTexts, "", "test $name ... bench: $ns ns/iter (+/- 1)\n"},
    {ReadCriterion, Names::kTexts, "",
     R"({"reason": "benchmark-complete", "id": "$name", "unit": "ns", "measured_values": [$ns], "iteration_count": [1]})"},
    {ReadCriterionConsole, Names::kTexts, "", "$name\n    time:   [1 ns $us µs 9 s]\n"},
    {ReadIai, Names::kWords, "",
     R"({"version": "7", "module_path": "m::$name", "profiles": [{"tool": "Callgrind", "data": {"total": {"metrics": {"Ir": {"values": {"new": $ns, "old": 1}}}}}}]})"},
    {ReadIaiConsole, Names::kWords, "", "m::$name\n  Instructions:  $ns|1  (+1%)\n"},
    {ReadVitest, Names::kTwins, R"({"files": [{"groups": [{"fullName": "a.js > s", "benchmarks": [)",
     R"({"id": "$place", "name": "$name", "median": $ms})", "]}]}]}"},
    {ReadVitest, Names::kTwins, R"({"testResults": [{"name": "/a.js", "assertionResults": [{"title": "t", "benchmarks": [{"tasks": [)",
     R"({"name": "$name", "latency": {"p50": $ms}})", "]}]}]}]}"},
    {ReadTinybench, Names::kTwins, "[", R"({"name": "$name", "latency": {"p50": $ms}})", "]"},
    {ReadBenchmarkJs, Names::kTexts, "", "$name x $rate ops/sec ±1.00% (90 runs sampled)\n"},
    {ReadConsoleTime, Names::kTexts, "", "$name: $msms\n", "", "console-time"},
    {ReadBrowserConsoleTime, Names::kTexts, "", "$name: $msms - timer ended\n"},
    {ReadJulia, Names::kTexts, R"([{"Julia": "1"}, [["BenchmarkGroup", {"data": {)",
     R"("$name": ["Trial", {"times": [$ns], "memory": 0, "allocs": 0}])", "}}]]]"},
    {ReadRuby, Names::kTexts, "  user  system  total  real\n", "$name  0.0  0.0  1.0 (  $s)\n"},
    {ReadDart, Names::kTexts, "", "$name(RunTime): $us us.\n"},
    {ReadLuau, Names::kTexts, "", "SUCCESS: $name : $msms +/- 0.1% on luau\n"},
    {ReadPavilion, Names::kTexts, "",
     R"({"name": "s.t.$name", "pav_version": "2.4", "permute_on": {"k": "$name"}, "duration": 1, "sec": $s, "result": "PASS"})"},
    {ReadGha, Names::kTexts, "[", R"({"name": "$name", "unit": "ms", "value": $ms})", "]"},
    {ReadGhaBigger, Names::kTexts, "[", R"({"name": "$name", "unit": "points", "value": $rate})", "]", "gha-bigger"},
    {ReadGhaHistory, Names::kTexts, R"({"lastUpdate": 1, "entries": {"s": [{"commit": {"id": "c"}, "benches": [)",
     R"({"name": "$name", "unit": "us/iter", "value": $us})", "]}]}}"},
    {ReadOtava, Names::kTexts, "time,commit,branch,run (us)\n", "2026-01-01,abc,$name,$us\n"},
    {ReadBmf, Names::kTwins, "{", R"("$name": {"throughput": {"value": $rate}})", "}"},
    {ReadMitata, Names::kTwins, R"({"layout": [], "benchmarks": [)", R"({"runs": [{"name": "$name", "stats": {"p50": $ns}}]})", "]}"},
    {ReadHyperfineCsv, Names::kTexts, "command,mean,stddev,median,user,system\n", "$name,9,1,$s,0,0\n"},
    {ReadHyperfineMarkdown, Names::kTwins, "| Command | Mean [ms] |\n|:--|--:|\n", "| `$name` | $ms ± 0.1 |\n"},
    {ReadK6, Names::kTexts, R"({"root_group": {}, "metrics": {)", R"("$name": {"contains": "time", "values": {"med": $ms}})", "}}"},
    {ReadK6Console, Names::kTexts, "", "  $name....: avg=1s med=$usµs max=9s\n"},
    {ReadPytestConsole, Names::kTwins, "Name (time in us)   Min   Median\n", "t[$name]   1.0000 (1.0)   $us (2.00)\n"},
    {ReadJmhCsv, Names::kTexts, "Benchmark,Mode,Threads,Samples,Score,Unit,Param: k\n", "p.C.m,thrpt,1,5,$rate,ops/s,$name\n"},
    {ReadJmhConsole, Names::kTwins, "Benchmark  (k)  Mode  Cnt  Score  Error  Units\n", "C.m  $name  thrpt  5  $rate ± 1.00  ops/s\n"},
    {ReadJmhConsole, Names::kTexts, "", "# Benchmark: p.C.m\n# Parameters: (k = $name)\nIteration   1: $us us/op\n"},
    {ReadDotnetMeasurements, Names::kTwins,
     "Target_Method,Params,Measurement_IterationMode,Measurement_IterationStage,Measurement_IterationIndex,Measurement_Nanoseconds,Measurement_Operations\n",
     "M,K=$name,Workload,Result,1,$ps,1000\n"},
    {ReadDotnetReportCsv, Names::kTwins, "Method,Job,K,Mean\n", "M,DefaultJob,$name,$us us\n"},
    {ReadDotnetMarkdown, Names::kTwins, "| Method | K | Mean |\n|---|---|--:|\n", "| M | $name | $us us |\n"},
    {ReadDivan, Names::kTwins, "b  fastest │ slowest │ median │ mean\n", "├─ $name  1 ns │ 9 s │ $us µs │ 1 s\n"},
    {ReadDeno, Names::kTwins, R"({"runtime": "Deno", "benches": [)", R"({"name": "$name", "results": [{"ok": {"avg": $ns}}]})", "]}"},
    {ReadTastyCsv, Names::kTexts, "Name,Mean (ps),2*Stdev (ps)\n", "All.$name,$ps,1\n"},
    {ReadTastyConsole, Names::kTwins, "All\n", "  $name: OK\n    $us μs ± 1.0 ns\n"},
    {ReadHaskellCriterionCsv, Names::kTwins, "Name,Mean,MeanLB,MeanUB\n", "$name,$s,0,9\n"},
    {ReadHaskellCriterionConsole, Names::kTexts, "", "benchmarking $name\nmean  $us μs  (1 ns .. 9 s)\nstd dev  1 ns\n"},
    {ReadBenchee, Names::kTexts, "[", R"({"job_name": "$name", "run_time_data": {"samples": [$ns]}})", "]"},
    {ReadPhpbench, Names::kTwins, "<phpbench><suite><benchmark class='C'>",
     "<subject name='$name'><variant revs='1000'><iteration time-net='$ns'/></variant></subject>", "</benchmark></suite></phpbench>\n"},
    {ReadSwiftBaseline, Names::kTexts, R"({"baselineName": "b", "results": [)",
     R"({"name": "$name"}, [{"metric": {"wallClock": {}}, "statistics": {"histogram": {"counts": [1], "subBucketHalfCountMagnitude": 10, "unitMagnitude": 40, "maxValue": $ns}}}])", "]}"},
    {{}, Names::kTexts, "name,time (us)\n", "$name,$us\n"},
    {{}, Names::kTexts, "name;time/ms;stddev;min\n", "$name;$ms;$rate;$count\n"},
    {{}, Names::kTexts, "benchmark\tthreads\tops/s\n", "$name\t4\t$rate\n"},
    {{}, Names::kTexts, "test,metric,value,unit\n", "$name,throughput,$rate,req/s\n"},
    {{}, Names::kTexts, "| Name | Latency (ms) |\n|---|--:|\n", "| $name | $ms |\n"},
};
// clang-format on

}  // namespace benchsieve::formats
