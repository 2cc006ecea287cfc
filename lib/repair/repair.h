// Reads Go benchmark text as people save it. docs/reference/inputs.md lists the repairs.
//
// A clean file is read once, and only its lines that are not plain results are checked for damage.
// Any other file is rewritten to clean text, which goes to the same reader. Its lines pass through
// these stages, and through those in brackets only if the results stand behind a prefix or in JSON:
//
//   Scrubber ─ [GitLabJoiner ─ EventLog or PrefixCutter ─ Scrubber] ─ ResultJoiner ─ CleanText
#pragma once

#include <cstdint>
#include <string_view>

#include "io/source.h"
#include "record/recorder.h"
#include "repair/clean_text.h"

namespace benchsieve::repair {

// Reads `source` in one pass, and stops with false at the first line that needs repair. The caller
// then restarts the recorder.
absl::StatusOr<bool> ReadIfClean(Source& source, Recorder& recorder);

// True if a line of `source` is a result as it stands. Without one, ReadIfClean finds none.
absl::StatusOr<bool> HasPlainResult(Source& source, std::string_view path);

// How certain it is that a text is Go's output, and not another harness's.
enum class Certainty : uint8_t {
  kNoResults,  // It may still have failures or `Unit` lines.
  kLikely,     // Its results stand behind a prefix, so another format might be quoting them.
  kCertain,
};

// An input after all repairs. Nothing of it has been recorded yet.
struct RepairedInput {
  Certainty certainty = Certainty::kNoResults;
  absl::Status refusal;  // This is the error to give if the input is read as Go's output.
  CleanText text;

  absl::Status ReadInto(Recorder& recorder) const {
    return refusal.ok() ? text.ReadInto(recorder) : refusal;
  }
};

// Makes all repairs, in up to three passes over `source` from its start.
absl::StatusOr<RepairedInput> Repair(Source& source, std::string_view path);

}  // namespace benchsieve::repair
