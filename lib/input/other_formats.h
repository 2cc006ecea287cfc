// Finds the results of other harnesses in a text, which may be the log of a CI job.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "formats/formats.h"
#include "text/status.h"

namespace benchsieve {

// Returns nothing if `text`, which is scrubbed, is in none of their formats. In a log with prefixes
// only one step, service or pod may have results. `likely_go` says that the text has Go's results
// behind some prefix, so that it is no table.
absl::StatusOr<std::optional<formats::FoundResults>> ParseOtherFormats(
    std::string_view text, const std::string& path, const formats::Options& options,
    bool likely_go = false);

}  // namespace benchsieve
