// A spec says how to get results from a log. docs/reference/extract-reference.md describes it.
//
//   ASSIGN_OR_RETURN(const Spec spec, LoadSpec("stream.yaml", {}));
//   ASSIGN_OR_RETURN(const Results results, Extract(spec, {.log = "stream.log"}));
//   RecordResults(spec, results, recorder);
//
// Loading checks all that can be checked without a log. One thread at a time may use a spec. The
// subfolders each include only those listed before them: search/ finds candidate lines quickly;
// options/ and parsers/ turn lines into values; spec/ reads the YAML; results/ applies a spec to a
// log; lines/ makes benchmark lines of the results.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "extract/spec/parsed_spec.h"

namespace benchsieve::extract {

// A spec that is built in. To add one, put NAME.yaml in ready/ and real output in testdata.
struct ReadySpec {
  std::string_view name;
  std::string_view text;

  // The comment on its first line.
  std::string_view summary() const { return text.substr(2, text.find('\n') - 2); }
};

std::span<const ReadySpec> ReadySpecs();

struct SpecOptions {
  std::string test;                    // Which test of a suite. May be empty if it has only one.
  std::vector<std::string> variables;  // Each is NAME=VALUE.
  bool allow_commands = false;
  std::string
      directory;  // That of RunFiles. If it is in a run of Pavilion, that has variables too.
};

// `spec` is the name of a ready spec, or else a path.
absl::StatusOr<Spec> LoadSpec(const std::string& spec, const SpecOptions& options);

// `path` is for messages, and names the benchmark of a plain spec without `lines`.
absl::StatusOr<Spec> ParseSpec(std::string_view text, const std::string& path,
                               const SpecOptions& options);

}  // namespace benchsieve::extract
