// The table of all formats of other harnesses. Detection, `--from`, `convert --list` and error
// messages all go by it.
//
// To add a format, write its reader in the subfolder of its family, and declare it and give it a
// row here. A reader gets text that is unpacked, decoded and free of log prefixes, and gives what
// it finds to a Collector. Its error tells only the cause, since the collector knows the place.
#pragma once

#include <array>
#include <string_view>

#include "formats/common/collector.h"
#include "formats/common/lines.h"
#include "text/json/value.h"

namespace benchsieve::formats {

// Reads the lines that are in its format and skips the others, which may be another reader's.
using LineReader = absl::Status(Lines lines, Collector& out);
// Tells a JSON document of its format by the fields that it has.
using JsonTest = bool(const JsonValue& document);
// Reads a document that has passed the test.
using JsonReader = absl::Status(const JsonValue& document, Collector& out);

// How one kind of output is recognised and read. Make it with Text or Json.
struct Reader {
  LineReader* read_lines = nullptr;
  std::array<std::string_view, 3> marks = {};
  JsonTest* is_json = nullptr;
  JsonReader* read_json = nullptr;
};

// `read` is called for a text that holds any of the `marks`.
constexpr Reader Text(LineReader* read, std::array<std::string_view, 3> marks) {
  return {.read_lines = read, .marks = marks};
}

// A document goes to the first row whose `test` it passes.
constexpr Reader Json(JsonTest* test, JsonReader* read) {
  return {.is_json = test, .read_json = read};
}

// A harness with several kinds of output has a row for each, under one name.
struct HarnessFormat {
  std::string_view name;
  std::string_view summary;  // Only the first row of a name has one.
  Reader reader;
  bool needs_from = false;  // The content alone does not tell this format.
};
constexpr bool kNeedsFrom = true;

LineReader ReadAsvConsole, ReadBenchmarkJs, ReadBrowserConsoleTime, ReadCatch2Console,
    ReadCatch2Xml, ReadConsoleTime, ReadCriterionConsole, ReadDart, ReadDivan, ReadDotnetMarkdown,
    ReadDotnetMeasurements, ReadDotnetReportCsv, ReadGbenchConsole, ReadGbenchCsv,
    ReadHaskellCriterionConsole, ReadHaskellCriterionCsv, ReadHyperfineCsv, ReadHyperfineMarkdown,
    ReadIaiConsole, ReadJmhConsole, ReadJmhCsv, ReadK6Console, ReadLibtest, ReadLuau, ReadOtava,
    ReadPhpbench, ReadPytestConsole, ReadRuby, ReadTastyConsole, ReadTastyCsv;
JsonTest IsAsv, IsBenchee, IsBmf, IsCriterion, IsDeno, IsDotnet, IsGbench, IsGha, IsGhaHistory,
    IsHyperfine, IsIai, IsJmh, IsJulia, IsK6, IsMitata, IsNanobench, IsPavilion, IsPyperf, IsPytest,
    IsSwiftBaseline, IsTinybench, IsVitest;
JsonReader ReadAsv, ReadBenchee, ReadBmf, ReadCriterion, ReadDeno, ReadDotnet, ReadGbench, ReadGha,
    ReadGhaBigger, ReadGhaHistory, ReadHyperfine, ReadIai, ReadJmh, ReadJulia, ReadK6, ReadMitata,
    ReadNanobench, ReadPavilion, ReadPyperf, ReadPytest, ReadSwiftBaseline, ReadTinybench,
    ReadVitest;

// clang-format off
inline constexpr HarnessFormat kFormats[] = {
    // This row comes first, because its documents have the fields that tell Google Benchmark's.
    {"mitata", "mitata: JSON", Json(IsMitata, ReadMitata)},
    {"gbench", "Google Benchmark: JSON, console or CSV", Json(IsGbench, ReadGbench)},
    {"gbench", "", Text(ReadGbenchConsole, {"Iterations"})},
    {"gbench", "", Text(ReadGbenchCsv, {"terations", "ITERATIONS"})},
    {"catch2", "Catch2: console or XML", Text(ReadCatch2Console, {"benchmark name  "})},
    {"catch2", "", Text(ReadCatch2Xml, {"<Catch"})},
    {"nanobench", "nanobench: JSON", Json(IsNanobench, ReadNanobench)},
    {"hyperfine", "hyperfine: JSON, CSV or Markdown", Json(IsHyperfine, ReadHyperfine)},
    {"hyperfine", "", Text(ReadHyperfineCsv, {"command", "Command", "COMMAND"})},
    {"hyperfine", "", Text(ReadHyperfineMarkdown, {"Mean ["})},
    {"k6", "k6: its summary as JSON or on the console", Json(IsK6, ReadK6)},
    {"k6", "", Text(ReadK6Console, {"..: avg=", "..: med=", "http_reqs.."})},
    {"pytest", "pytest-benchmark: JSON or console", Json(IsPytest, ReadPytest)},
    {"pytest", "", Text(ReadPytestConsole, {"Name (time in ", ".BenchmarkFixture"})},
    {"pyperf", "pyperf: JSON", Json(IsPyperf, ReadPyperf)},
    {"asv", "airspeed velocity: results or console", Json(IsAsv, ReadAsv)},
    {"asv", "", Text(ReadAsvConsole, {"%] \u00B7"})},
    {"jmh", "JMH: JSON, CSV or console", Json(IsJmh, ReadJmh)},
    {"jmh", "", Text(ReadJmhCsv, {"Score", "score", "SCORE"})},
    {"jmh", "", Text(ReadJmhConsole, {"# Benchmark: ", " Score ", "\tScore\t"})},
    {"dotnet", "BenchmarkDotNet: JSON, CSV, Markdown or console", Json(IsDotnet, ReadDotnet)},
    {"dotnet", "", Text(ReadDotnetMeasurements, {"Nanoseconds", "nanoseconds", "NANOSECONDS"})},
    {"dotnet", "", Text(ReadDotnetReportCsv, {"Method", "method", "METHOD"})},
    {"dotnet", "", Text(ReadDotnetMarkdown, {"Method"})},
    {"libtest", "Rust's cargo bench", Text(ReadLibtest, {"bench:", " ... FAILED", "error: bench"})},
    {"criterion", "Criterion.rs: directory, sample.json, cargo-criterion messages or console",
     Json(IsCriterion, ReadCriterion)},
    {"criterion", "", Text(ReadCriterionConsole, {"time:  ", "time: [", ": Warming up for "})},
    {"divan", "divan: console", Text(ReadDivan, {"\u2502 slowest"})},
    {"iai", "iai, iai-callgrind and Gungraun: console or JSON", Json(IsIai, ReadIai)},
    {"iai", "", Text(ReadIaiConsole, {"  Instructions:", "  ====", "| Instructions:"})},
    {"vitest", "Vitest: JSON", Json(IsVitest, ReadVitest)},
    {"tinybench", "tinybench: its tasks as JSON", Json(IsTinybench, ReadTinybench)},
    {"deno", "deno bench: JSON", Json(IsDeno, ReadDeno)},
    {"benchmarkjs", "Benchmark.js: console", Text(ReadBenchmarkJs, {" ops/sec"})},
    {"console-time", "JavaScript's console.time; Node's needs --from",
     Text(ReadConsoleTime, {": "}), kNeedsFrom},
    // This row has no name, because with --from the one above reads a browser's lines too.
    {"", "", Text(ReadBrowserConsoleTime, {" - timer ended"})},
    {"julia", "BenchmarkTools.jl: JSON", Json(IsJulia, ReadJulia)},
    {"tasty-bench", "tasty-bench: CSV or console", Text(ReadTastyCsv, {"Stdev", "stdev", "STDEV"})},
    {"tasty-bench", "", Text(ReadTastyConsole, {" OK", "\nOK", " FAIL"})},
    {"criterion-hs", "Haskell's criterion and gauge: CSV or console",
     Text(ReadHaskellCriterionCsv, {"MeanLB", "meanlb", "MEANLB"})},
    {"criterion-hs", "", Text(ReadHaskellCriterionConsole, {"std dev  "})},
    {"benchee", "Benchee: JSON", Json(IsBenchee, ReadBenchee)},
    {"phpbench", "phpbench: XML", Text(ReadPhpbench, {"<phpbench"})},
    {"swift", "Swift's package-benchmark: a baseline", Json(IsSwiftBaseline, ReadSwiftBaseline)},
    {"ruby", "Ruby's Benchmark.bm and bmbm", Text(ReadRuby, {" system "})},
    {"dart", "Dart's benchmark_harness", Text(ReadDart, {"(RunTime):"})},
    {"luau", "Luau's bench.py", Text(ReadLuau, {"SUCCESS: ", "FAILED:  '"})},
    {"pavilion", "Pavilion: results.json or results.log", Json(IsPavilion, ReadPavilion)},
    {"gha", "github-action-benchmark: custom JSON", Json(IsGha, ReadGha)},
    {"gha-bigger", "the same where more is better; needs --from", Json(IsGha, ReadGhaBigger),
     kNeedsFrom},
    {"gha-history", "github-action-benchmark: data.js", Json(IsGhaHistory, ReadGhaHistory)},
    {"otava", "Apache Otava: CSV with a row for each commit", Text(ReadOtava, {"commit", "Commit", "COMMIT"})},
    {"bmf", "Bencher Metric Format", Json(IsBmf, ReadBmf)},
};
// clang-format on

// Reads any table with a header. It is for a text that is in none of the formats above.
absl::Status ReadTable(std::string_view text, Collector& out);

// Reads a text that is one whole document of Google Benchmark, without building its tree. For any
// other text it collects nothing and returns false.
bool StreamGbenchJson(std::string_view text, Collector& out);

// Reads each `new/sample.json` below the collector's path. Its errors name their file.
absl::Status ReadCriterionDirectory(Collector& out);

}  // namespace benchsieve::formats
