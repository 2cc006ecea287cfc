// Finds where the program behind a log died. Most harnesses cannot report that themselves, so the
// only sign is a line from the shell, from Cargo or from the language's runtime.
#pragma once

#include <string_view>

#include "formats/common/collector.h"
#include "formats/common/lines.h"

namespace benchsieve::formats {

bool IsCrashLine(std::string_view line);

// Adds a failure for each crash that no reader has put down to a benchmark. Call it after them all.
void ReportCrashes(Lines lines, Collector& out);

}  // namespace benchsieve::formats
