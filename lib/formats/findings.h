// From what an input told to records.
#pragma once

#include "formats/collector.h"
#include "formats/formats.h"

namespace benchsieve::formats {

// Gives each benchmark a name of its own, declares its units, folds the samples for
// Samples::kFile, and says each failure and warning once.
void RecordFindings(const Findings& findings, const Options& options, Recorder& recorder);

}  // namespace benchsieve::formats
