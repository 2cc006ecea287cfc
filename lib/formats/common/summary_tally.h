// Warns of benchmarks that have only one mean or median, because one sample cannot show a change.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "text/diagnostic.h"

namespace benchsieve::formats {

// Finds the benchmarks that have nothing but one summary. That is known only after the last input,
// since each further run adds a sample.
class SummaryTally {
 public:
  void Count(const std::string& path, std::string_view package, std::string_view name,
             bool is_summary);

  // One warning for all such benchmarks, if there are any.
  std::optional<Diagnostic> Warning() const;

 private:
  // The key is the package and the name. The value is the path of the one summary, or nothing if
  // the benchmark has any other result.
  std::map<std::pair<std::string, std::string>, std::optional<std::string>> lone_summaries_;
};

}  // namespace benchsieve::formats
