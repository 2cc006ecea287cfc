// Applies a spec to the files of one run.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "expr/expression.h"
#include "extract/results/files.h"
#include "extract/spec/parsed_spec.h"

namespace benchsieve::extract {

// How a key came by its value.
struct Origin {
  std::string label;
  std::vector<std::string> names;
  std::vector<KeyFile> files;
  std::string account;            // For a key that reads no files.
  std::vector<std::string> uses;  // The names in its expression.
};

struct Results {
  // Every key, `_` keys and `per_file` too, in the order of the spec. A key whose expression failed
  // is left out. `result` is "PASS", "FAIL" or "ERROR".
  expr::Map values;
  std::vector<std::string> errors;  // Each starts with its key.
  std::vector<Origin> origins;

  const std::string& verdict() const { return *values.Find(kResultKey)->text(); }
  bool passed() const { return verdict() == "PASS"; }
};

// Fails only if the log or the directory cannot be read.
absl::StatusOr<Results> Extract(const Spec& spec, const RunFiles& run);

// The result keys, and behind them the variables. Both must outlive what is returned.
expr::Names ResultNames(const expr::Map& values, const Variables& variables);

// Without the keys that start with `_`, which only serve expressions.
expr::Map WithoutHiddenKeys(const expr::Map& values);

// What kept these keys from having values, as in ` (the key t: no line matches...)`.
// Empty if they all have one.
std::string WhyLacking(const Results& results, std::span<const expr::Reference> references);

}  // namespace benchsieve::extract
