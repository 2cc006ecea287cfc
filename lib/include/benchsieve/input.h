// Reads results in any format that the command reads, from files or from memory.
//
//   StatusOr<input::Results> results = input::Read(input::File("gbench.json.gz"));
//   if (!results.ok()) return Complain(results.status().message());
//   bench::ParseValues(results->benchmarks);
//   for (const bench::Benchmark& benchmark : results->benchmarks) {
//     Plot(benchmark.name, benchmark.result.at("ns/op"));
//   }
//
// Later releases may add members at the end of each struct, so set options by name. Nothing is kept
// between calls, so any thread may make one. A call with much to do works on all usable CPUs.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "benchsieve/bench.h"
#include "benchsieve/status.h"

namespace benchsieve::input {

// Where results come from. File and Text make one.
struct Source {
  std::string path = {};                 // With `text`, only its name in messages.
  std::string label = {};                // The value of the key `.file`; if empty, the path.
  std::optional<std::string> text = {};  // What a file would hold. No file is then opened.
};

// A file, Criterion's folder, `-` for standard input, or a shell pattern whose files are pooled.
Source File(std::string path, std::string label = "");

// Bytes in memory, which may be compressed. `label`, which must not be empty, also names them in
// messages.
Source Text(std::string text, std::string label);

// What counts as one sample of a harness that is not Go's.
enum class Samples {
  kAuto,  // A process, where a file records several; else each measurement.
  kAll,   // Each measurement.
  kFile,  // One for each benchmark and file.
};

// Each is the command's flag of that name.
struct Options {
  // A query, such as `.name:Sort .unit:ns/op`. If it is empty, all results count.
  std::string filter = {};
  // The one format to allow, from `benchsieve convert --list`. If it is empty, the content decides.
  std::string from = {};
  Samples samples = Samples::kAuto;
  // Keeps other harnesses' dates, versions and hosts as configuration.
  bool context = false;
  // Reads raw logs with this spec: a file, or a name from `benchsieve extract --list`. A spec that
  // runs commands is refused.
  std::string spec = {};
};

// Something that weakens an answer, such as a malformed line that was left out.
struct Warning {
  std::string file;  // Empty if no input is at fault.
  int64_t line = 0;  // From 1; 0 if no line is at fault.
  std::string message;
};

// A benchmark or a whole run that failed. A skipped benchmark is not one.
struct Failure {
  std::string name;  // Without `Benchmark`. Empty for a whole run.
  std::string message;
  std::string file;
  int64_t line = 0;  // 0 if the format has no lines.
};

struct Results {
  // One for each sample, in order, with the units that `benchsieve convert` would write. Names are
  // taken apart as by bench::Parse.
  std::vector<bench::Benchmark> benchmarks;
  std::vector<Failure> failures;  // A filter drops none.
  std::vector<Warning> warnings;
};

// Fails if an option is bad, or if the source cannot be read or has no result, failure or `Unit`
// line.
StatusOr<Results> Read(const Source& source, const Options& options = {});

}  // namespace benchsieve::input
