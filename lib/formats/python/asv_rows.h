// The benchmarks of one result file of asv, in either of its layouts.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "text/json/value.h"

namespace benchsieve::formats {

// It points into the document. A field that the file lacks is a value that does not exist.
struct AsvRow {
  std::string_view benchmark;
  size_t offset = 0;
  const JsonValue& result;  // A list with an item for each choice of parameters, or one number.
  const JsonValue& parameters;
  const JsonValue& samples;
  std::string_view version;  // A hash of the benchmark's code, or what its author wrote.
};

absl::StatusOr<std::vector<AsvRow>> AsvRowsOf(const JsonValue& document);

}  // namespace benchsieve::formats
