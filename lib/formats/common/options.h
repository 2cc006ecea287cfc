// What a user can say about how the output of other harnesses is read.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "formats/common/summary_tally.h"

namespace benchsieve::formats {

// Which measurements become samples.
enum class Samples : uint8_t {
  kAuto,  // A process, where a file records several; else each measurement.
  kAll,   // Each measurement.
  kFile,  // One for each benchmark and input.
};

// What a user says about one column of a generic table.
struct ColumnChoice {
  enum class Role : uint8_t { kName, kParameter, kMeasurement, kIgnored };

  Role role = Role::kParameter;
  std::string
      column;  // Its header in any case, or its number from 1. A measurement's may end in `=UNIT`.
};

struct Options {
  std::string from;  // The one format to allow; empty to detect it.
  Samples samples = Samples::kAuto;
  bool context = false;               // Also set keys such as `date` and `runtime`.
  SummaryTally* summaries = nullptr;  // If set, each result is counted in it.
  std::vector<ColumnChoice> columns;
};

}  // namespace benchsieve::formats
