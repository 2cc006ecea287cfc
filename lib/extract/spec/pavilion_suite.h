// Picks one test from a spec file, and merges in what it inherits. The file is either a plain spec
// or a suite of the Pavilion test harness.
#pragma once

#include <string>
#include <vector>

#include "text/diagnostic.h"
#include "text/yaml/node.h"
#include "text/yaml/place.h"

namespace benchsieve::extract {

struct PickedTest {
  std::string name;  // Empty for a plain spec.
  // `result_parse`, `result_evaluate` and `benchmarks`, merged over all that the test inherits.
  YamlNode sections;
  // The `variables` of each test in that chain, the most distant first.
  std::vector<YamlNode> variables;
  YamlNode permute_on;  // One name or a list, if the test is permuted.
  // These are about skipped sections that look misspelt. The caller fills in their path.
  std::vector<Diagnostic> warnings;
};

// `wanted` is empty if the user named no test.
absl::StatusOr<PickedTest> PickTest(YamlNode root, const std::string& wanted,
                                    const YamlPlace& file);

// Maps are merged member by member. An unset child changes nothing, and any other replaces its
// parent.
void MergeInto(YamlNode& parent, const YamlNode& child);

}  // namespace benchsieve::extract
