// Reading Go benchmark text as people save it. docs/inputs.md lists the repairs.
//
// A clean file is read once, and the repairs see only the lines that are no usual result. Any other
// file is rewritten to clean text, which the same reader takes:
//
//   Scrubber ─ [GitLabJoiner ─ EventLog or PrefixCutter ─ Scrubber] ─ Joiner ─ CleanText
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

// How sure it is that a text is Go's, so that other formats can be tried in between.
enum class Evidence : uint8_t {
  kNone,     // No result, though perhaps failures or `Unit` lines.
  kWrapped,  // Results behind a prefix, as another format might quote them.
  kCertain,
};

struct Rewritten {
  Evidence evidence = Evidence::kNone;
  absl::Status refusal;  // Holds only if the text is taken as Go's.
  CleanText text;

  absl::Status ReadInto(Recorder& recorder) const {
    return refusal.ok() ? text.ReadInto(recorder) : refusal;
  }
};

// Makes all repairs, in up to three passes over `source` from its start.
absl::StatusOr<Rewritten> Rewrite(Source& source, std::string_view path);

}  // namespace benchsieve::repair
