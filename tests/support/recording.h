#pragma once

#include <functional>
#include <string>
#include <vector>

#include "record/recorder.h"
#include "text/status.h"

namespace benchsieve {

// What a reader gave for one input named `in`.
struct Recording {
  std::string text;  // The records, in the Go benchmark format.
  std::vector<std::string> warnings;
  std::string error;
};

Recording Record(const std::function<absl::Status(Recorder&)>& read);

}  // namespace benchsieve
