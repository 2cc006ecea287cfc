// The readers that the table in formats.cc lists. Each lives in the file named for its format.
#pragma once

#include <string>
#include <string_view>

#include "formats/collector.h"
#include "text/json/value.h"

namespace benchsieve::formats {

// Reads the lines that are in its format, if any, and skips the others.
using TextReader = absl::Status(std::string_view text, Collector& out);
// Tells a document of its format by the shape.
using JsonTest = bool(const JsonValue& document);
// Reads a document that has passed the test.
using JsonReader = absl::Status(const JsonValue& document, Collector& out);

// A reader's error gives the cause. The caller adds the place, which the collector knows.
TextReader ReadAsvConsole, ReadBenchmarkJs, ReadCatch2Console, ReadCatch2Xml, ReadConsoleTime,
    ReadCriterionConsole, ReadDart, ReadGbenchConsole, ReadGbenchCsv, ReadIaiConsole, ReadLibtest,
    ReadLuau, ReadRuby, ReadTable;

JsonTest IsAsv, IsBmf, IsCriterion, IsDotnet, IsGbench, IsGha, IsHyperfine, IsIai, IsJmh, IsJulia,
    IsNanobench, IsPyperf, IsPytest, IsTinybench, IsVitest;

JsonReader ReadAsv, ReadBmf, ReadCriterion, ReadDotnet, ReadGbench, ReadGha, ReadGhaBigger,
    ReadHyperfine, ReadIai, ReadJmh, ReadJulia, ReadNanobench, ReadPyperf, ReadPytest,
    ReadTinybench, ReadVitest;

// A short cut for the usual large input: one sound document of Google Benchmark and nothing else.
// For any other text it collects nothing and returns false.
bool ReadLoneGbench(std::string_view text, Collector& out);

// Reads each `new/sample.json` below the collector's path. Its errors have their place.
absl::Status ReadCriterionDirectory(Collector& out);

}  // namespace benchsieve::formats
