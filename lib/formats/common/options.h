// What a user can say about how the output of other harnesses is read.
#pragma once

#include <cstdint>
#include <string>

#include "formats/common/summary_tally.h"

namespace benchsieve::formats {

// Which measurements become samples.
enum class Samples : uint8_t {
  kAuto,  // A process, where a file records several; else each measurement.
  kAll,   // Each measurement.
  kFile,  // One for each benchmark and input.
};

struct Options {
  std::string from;  // The one format to allow; empty to detect it.
  Samples samples = Samples::kAuto;
  bool context = false;               // Also set keys such as `date` and `runtime`.
  SummaryTally* summaries = nullptr;  // If set, each result is counted in it.
};

}  // namespace benchsieve::formats
