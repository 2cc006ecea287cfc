// A spec says how to get results from a log. docs/extract-reference.md describes the file.
//
//   ASSIGN_OR_RETURN(const Spec spec, LoadSpec("stream.yaml", {}));
//   ASSIGN_OR_RETURN(const Results results, Extract(spec, {.log = "stream.log"}));
//   RecordResults(spec, results, recorder);
//
// Loading checks all that can be checked without a log. One thread at a time may use a spec.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "expr/expression.h"
#include "expr/template.h"
#include "extract/key.h"
#include "extract/variables.h"
#include "text/diagnostic.h"

namespace benchsieve::extract {

// The names that have a meaning of their own among the results.
constexpr const char* kResultKey = "result";
constexpr const char* kPerFileKey = "per_file";
constexpr const char* kErrorsKey = "pav_result_errors";

// A key of `result_evaluate`.
struct Evaluation {
  std::string name;
  expr::Expression expression;
};

struct UnitValue {
  std::string unit;
  expr::Expression expression;
  bool optional = false;  // No harm is done if the log lacks what it needs.
};

// An item of `benchmarks.lines`.
struct LinesEntry {
  expr::Template name;
  std::optional<expr::Expression> each;
  std::optional<expr::Expression> where;
  std::vector<UnitValue> values;
};

struct Benchmarks {
  struct Config {
    std::string key;
    expr::Template value;
  };
  struct UnitProperty {
    std::string unit;
    std::string key;
    std::string value;
  };

  std::vector<Config> config;
  std::vector<UnitProperty> units;
  std::vector<LinesEntry> lines;  // If there are none, the result keys say what to write.
};

struct Spec {
  std::string name;  // Of the test, or of the file without its extension.
  std::shared_ptr<const Variables> variables = std::make_shared<const Variables>();
  std::vector<Key> keys;
  std::vector<Evaluation> evaluations;   // In the order of the file.
  std::vector<size_t> evaluation_order;  // Each comes after those that it uses.
  Benchmarks benchmarks;
  std::vector<Diagnostic> warnings;

  // The key that sets this name, or null if none does or an evaluation replaces its value.
  const Key* KeyOf(std::string_view result_name) const;
};

struct SpecOptions {
  std::string test;                    // Which test of a suite. May be empty if it has only one.
  std::vector<std::string> variables;  // Each is NAME=VALUE.
  bool allow_commands = false;
};

// `spec` is the name of a ready spec, or else a path.
absl::StatusOr<Spec> LoadSpec(const std::string& spec, const SpecOptions& options);

// `path` is for messages, and names the benchmark of a plain spec without `lines`.
absl::StatusOr<Spec> ParseSpec(std::string_view text, const std::string& path,
                               const SpecOptions& options);

// What `-e` and `--name` stand for: a benchmark line for each line that a pattern is found in.
absl::StatusOr<Spec> SpecOfPatterns(std::span<const std::string> patterns,
                                    const std::optional<std::string>& name);

}  // namespace benchsieve::extract
