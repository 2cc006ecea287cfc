// Turns what a Collector holds into records.
#pragma once

#include "formats/common/collector.h"
#include "record/recorder.h"

namespace benchsieve::formats {

// Gives each benchmark a name of its own, declares its units, folds the samples for
// Samples::kFile, and reports each failure and warning once.
void RecordEntries(const ParsedInput& parsed, const Options& options, Recorder& recorder);

}  // namespace benchsieve::formats
