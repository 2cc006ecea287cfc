// Applies a spec to the files of one run.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "expr/expression.h"
#include "extract/results/files.h"
#include "extract/spec/parsed_spec.h"

namespace benchsieve::extract {

// Records where the value of a key came from, for `--explain` and for warnings.
struct KeyOrigin {
  std::string label;
  std::vector<std::string> names;
  std::vector<SearchedFile> files;
  std::string explanation;        // It is set for a key that reads no files.
  std::vector<std::string> uses;  // The names in its expression.
};

struct Results {
  // Every key, `_` keys and `per_file` too, in the order of the spec. A key whose expression failed
  // is left out. `result` is "PASS", "FAIL" or "ERROR".
  expr::Map values;
  std::vector<std::string> errors;  // Each starts with its key.
  std::vector<KeyOrigin> origins;

  const std::string& verdict() const { return *values.Find(kResultKey)->text(); }
  bool passed() const { return verdict() == "PASS"; }
};

// Fails only if the log or the directory cannot be read.
absl::StatusOr<Results> Extract(const Spec& spec, const RunFiles& run);

// Looks a name up among the result keys, and then among the variables. Both must outlive what is
// returned.
expr::Names ResultNames(const expr::Map& values, const Variables& variables);

// Drops the keys that start with `_`, which only serve expressions.
expr::Map WithoutHiddenKeys(const expr::Map& values);

// Says why these keys have no values, as in ` (the key t: no line matches...)`. Returns an empty
// text if they all have one.
std::string WhyMissing(const Results& results, std::span<const expr::Reference> references);

}  // namespace benchsieve::extract
