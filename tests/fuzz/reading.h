// What the targets of all readers of results share.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "record/recorder.h"
#include "tests/fuzz/targets.h"

namespace benchsieve::fuzz {

using Reader = std::function<absl::Status(Recorder&)>;

// Reads `bytes` as a command does. `from` is the value of --from, or empty.
Reader ReaderOf(std::string_view bytes, std::string_view from = "");

// The outcome of one reading, spelled so that two can be compared.
struct Reading {
  absl::Status status;
  std::string results;  // A line for each, with its configuration and the exact values.
  std::string places;   // The line of each result, and all warnings.
};

Reading Read(const Reader& reader);

// What `convert --to FORMAT` writes.
absl::StatusOr<std::string> Convert(const Reader& reader, std::string_view format);

// An error that shows the first line in which two texts differ, if there is one.
absl::Status ExpectSame(std::string_view promise, std::string_view first, std::string_view second);

// Reads, and then holds that the results are the same after `convert --to FORMAT` and reading that.
absl::StatusOr<Reply> CheckRoundTrip(const Reader& reader, std::string_view format);

}  // namespace benchsieve::fuzz
