// Reads what Pavilion keeps beside the build folder of a run: the files `variables` and
// `results.json`.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "text/diagnostic.h"
#include "text/yaml/node.h"

namespace benchsieve::extract {

struct PavilionRun {
  // Each is a list, as in a spec. `sys`, `pav` and `sched` are lists of one map.
  std::vector<YamlNode> variables;
  // The texts of `name`, `duration` and `return_value`.
  std::map<std::string, std::string, std::less<>> facts;
  std::vector<Diagnostic> warnings;
};

// A folder need not be Pavilion's, so a file that is absent or holds other JSON gives nothing. One
// that cannot be read gives a warning.
PavilionRun ReadPavilionRun(const std::string& build_folder);

}  // namespace benchsieve::extract
