// Reads what harnesses other than Go's write. Each family of harnesses has a subfolder with its
// readers, and common/readers.h has the table that lists them.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/common/options.h"
#include "record/recorder.h"
#include "text/status.h"

namespace benchsieve::formats {

struct FormatInfo {
  std::string_view name;  // For Options::from.
  std::string_view summary;
};

std::vector<FormatInfo> AllFormats();

constexpr std::string_view kTableFormat = "csv";

// The whole decoded text of one input, without the prefixes of a log.
struct InputText {
  std::string_view text;
  // If there are any, only the lines with these numbers count. The others were another program's,
  // and are left empty so that line numbers hold.
  std::span<const int64_t> own_lines;
  bool may_be_table = true;
};

struct ParsedInput;

// What an input holds. It does not point into the text, and nothing of it is recorded yet.
struct FoundResults {
  std::shared_ptr<const ParsedInput> parsed;
  std::string_view harness;  // The name of the format; it may be empty if there are no samples.
  bool has_samples = false;
};

// The two parsers below may run on any thread. They return nothing for a text in another format.

// Finds the results that harnesses printed, or if there are none the JSON documents, or if there
// are none of those either a table. It is an error if Options::from names one of AllFormats, and
// the text is neither blank nor in that format.
absl::StatusOr<std::optional<FoundResults>> ParseText(const InputText& input,
                                                      const std::string& path,
                                                      const Options& options);

// The fast path for the usual large input, which is one whole JSON document of Google Benchmark and
// nothing else. It finds the same as ParseText.
bool StartsLikeGbenchJson(std::string_view head, const Options& options);
std::optional<FoundResults> ParseIfOnlyGbenchJson(std::string_view text, const std::string& path,
                                                  const Options& options);

void RecordResults(const FoundResults& found, const Options& options, Recorder& recorder);

// Reads the recorder's input if it is a directory of results, as Criterion writes one. For any
// other input it records nothing and returns false.
absl::StatusOr<bool> ReadDirectory(const Options& options, Recorder& recorder);

}  // namespace benchsieve::formats
