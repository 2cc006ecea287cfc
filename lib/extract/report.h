// Writes the results of one log as benchmark records, as JSON, or as the text of `--explain`.
#pragma once

#include <string>

#include "extract/results/results.h"
#include "extract/spec.h"
#include "record/recorder.h"

namespace benchsieve::extract {

// Records benchmark lines, or one failure if `result` is not PASS. Errors become warnings.
// Returns false after a failure, and if a line could not be made.
bool RecordResults(const Spec& spec, const Results& results, Recorder& recorder);

// Records what the log of `run` gives. If that is neither a line nor a failure, it is an error.
absl::Status ReadLog(const Spec& spec, const RunFiles& run, Recorder& recorder);

// Returns one line of JSON, with the keys that Pavilion would give.
std::string ToJson(const Spec& spec, const Results& results);

// Describes each key: its value and the lines that gave it, or the step at which nothing matched.
std::string Explain(const Results& results);

}  // namespace benchsieve::extract
