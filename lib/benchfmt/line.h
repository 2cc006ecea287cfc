// The syntax of single lines of the Go benchmark format. docs/reference/format.md describes it.
// A line comes without its line end, and what is parsed from it points into it.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "record/recorder.h"

namespace benchsieve {

struct ResultLine {
  std::string_view name;  // Without the `Benchmark` prefix.
  int64_t iterations = 0;
  std::vector<NamedValue> values;
};

// True if the line starts with `Benchmark` and has more than a name, which `go test -v` prints.
bool ClaimsToBeResult(std::string_view line);

// Returns the first fault from the left, or an empty text. REQUIRES: ClaimsToBeResult(line).
std::string_view ParseResultLine(std::string_view line, ResultLine& result);

bool IsUnitLine(std::string_view line);

struct ConfigLine {
  std::string_view key;
  std::string_view value;  // With its trailing blanks; empty for `key:`.
};

// A key starts with a lower-case letter, and has no upper-case one, white space or colon.
bool IsConfigKey(std::string_view key);

std::optional<ConfigLine> ParseConfigLine(std::string_view line);

// For a line that tells of a failure, the name of what failed, which may be empty. These are
// `--- FAIL: NAME`, `FAIL<tab>package` and a crash, such as `panic: ...`.
std::optional<std::string_view> ParseFailureLine(std::string_view line);

// Gives a line of any kind to the recorder, or warns of its faults. Other lines are skipped.
void RecordLine(std::string_view line, int64_t number, Recorder& recorder);

}  // namespace benchsieve
