// From a spec file, plain or a Pavilion suite, to the one test that is wanted.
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
  // Sections that were skipped but look like a misspelling. They have no path.
  std::vector<Diagnostic> doubts;
};

// `wanted` is empty if the user named no test.
absl::StatusOr<PickedTest> PickTest(YamlNode root, const std::string& wanted,
                                    const YamlPlace& file);

// Maps merge member by member, an unset child changes nothing, and all else replaces.
void MergeInto(YamlNode& parent, const YamlNode& child);

}  // namespace benchsieve::extract
