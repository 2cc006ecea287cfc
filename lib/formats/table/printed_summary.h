// Recognises the tables that benchstat and `benchsieve compare` print, and those that harnesses
// print for people alone. Users mistake them for results.
#pragma once

#include <string_view>

#include "formats/common/collector.h"

namespace benchsieve::formats {

// Fails, with `out` at its header, if `text` has such a table as text or as CSV.
absl::Status RefusePrintedSummary(std::string_view text, Collector& out);

// Fails, and says what to save instead, if `text` has the console table of a harness whose JSON is
// read.
absl::Status RefuseConsoleTable(std::string_view text, Collector& out);

}  // namespace benchsieve::formats
