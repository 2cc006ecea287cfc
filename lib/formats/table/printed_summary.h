// Recognises the tables that benchstat and `benchsieve compare` print, which users mistake for
// results.
#pragma once

#include <string_view>

#include "formats/common/collector.h"

namespace benchsieve::formats {

// Fails, with `out` at its header, if `text` has such a table as text or as CSV.
absl::Status RefusePrintedSummary(std::string_view text, Collector& out);

}  // namespace benchsieve::formats
