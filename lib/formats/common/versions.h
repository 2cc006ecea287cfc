// Some harnesses give each benchmark a version that changes with its code. The results of two
// versions measure different things, so they get different names.
#pragma once

#include <optional>

#include "formats/common/collector.h"
#include "record/catalog.h"

namespace benchsieve::formats {

// The first version of a benchmark that a command sees has the plain name, and any other gets the
// parameter `version` and a warning. Returns nothing if no name changes.
std::optional<ParsedInput> WithVersionsApart(const ParsedInput& parsed, GivenNames& given);

}  // namespace benchsieve::formats
