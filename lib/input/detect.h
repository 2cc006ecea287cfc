// Telling an input's format by its content.
#pragma once

#include "input/read.h"

namespace benchsieve {

// Reads the decoded input of `recorder` (see Decode) as the first of these that fits:
// our own exchange formats; Go's text and JSON; other harnesses; Go's text behind a prefix; a
// table. If none does, only its failures and `Unit` lines are recorded.
absl::Status ReadSource(Source& source, const ReadOptions& options, Recorder& recorder);

}  // namespace benchsieve
