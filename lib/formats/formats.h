// Reads what harnesses other than Go's write. Each family of harnesses has a subfolder with its
// readers, and common/readers.h has the table that lists them.
#pragma once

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

// The whole decoded text of one input. Both views have the lines of the file, so that line numbers
// hold.
struct InputText {
  // The prefixes of a CI log are cut from this one. It is for the readers of harnesses.
  std::string_view log;
  // Nothing is cut from this one, because a table's first column may hold times. It is for the
  // generic table reader, and is empty if the input must not be taken for a table.
  std::string_view table;
};

// Each of the three readers below returns false, having recorded nothing, for an input that is not
// in its formats.

// Reads the results that harnesses printed, or if there are none the JSON documents, or if there
// are none of those either a table. It is an error if Options::from names one of AllFormats, and
// the text is neither blank nor in that format.
absl::StatusOr<bool> ReadText(const InputText& text, const Options& options, Recorder& recorder);

// The fast path for the usual large input, which is one whole JSON document of Google Benchmark and
// nothing else. It gives the same records as ReadText.
bool StartsLikeGbenchJson(std::string_view head, const Options& options);
bool ReadIfOnlyGbenchJson(std::string_view text, const Options& options, Recorder& recorder);

// Reads the recorder's input if it is a directory of results, as Criterion writes one.
absl::StatusOr<bool> ReadDirectory(const Options& options, Recorder& recorder);

}  // namespace benchsieve::formats
