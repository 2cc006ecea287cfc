// The results of a run as records, as JSON, and explained.
#pragma once

#include <string>

#include "extract/results.h"
#include "record/recorder.h"

namespace benchsieve::extract {

// Records benchmark lines, or one failure if `result` is not PASS. Errors become warnings.
// Returns false after a failure, and if a line could not be made.
bool RecordResults(const Spec& spec, const Results& results, Recorder& recorder);

// Reads the input of `recorder` as a log. One that gives neither a line nor a failure is an error.
// `directory` is that of RunFiles.
absl::Status ReadLog(const Spec& spec, const std::string& directory, Recorder& recorder);

// One line, with the keys that Pavilion would give.
std::string ToJson(const Spec& spec, const Results& results);

// For each key its value and the lines that gave it, or the step at which nothing matched.
std::string Explain(const Results& results);

}  // namespace benchsieve::extract
