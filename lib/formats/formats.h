// Reading what other harnesses write.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "formats/summary_tally.h"
#include "record/recorder.h"
#include "text/status.h"

namespace benchsieve::formats {

// Which measurements become samples.
enum class Samples : uint8_t {
  kAuto,  // A process, where a file records several; else each measurement.
  kAll,   // Each measurement.
  kFile,  // One for each benchmark and input.
};

struct Options {
  std::string from;  // The one format to allow; empty to detect it.
  Samples samples = Samples::kAuto;
  bool context = false;               // Also set keys such as `date` and `runtime`.
  SummaryTally* summaries = nullptr;  // If set, it hears of each result.
};

struct FormatInfo {
  std::string_view name;  // For Options::from.
  std::string_view summary;
};

std::vector<FormatInfo> AllFormats();

// Each of these reads the whole decoded `text` of the recorder's input. It returns false, having
// recorded nothing, if the text is in none of its formats.
//
// The text, XML and JSON formats of harnesses. With Options::from, only that format, whichever it
// is. `held_json` is set if the text had any JSON document, even one of no known shape.
// It is an error if Options::from names a format that the text, unless blank, is not in.
absl::StatusOr<bool> ReadHarnessOutput(std::string_view text, const Options& options,
                                       Recorder& recorder, bool& held_json);
// A table with a header, separated by commas, semicolons or tabs.
absl::StatusOr<bool> ReadGenericTable(std::string_view text, const Options& options,
                                      Recorder& recorder);

// A short cut for the usual large input, a file that is one sound JSON document of Google
// Benchmark. It holds no Go result and needs no repair, so it may be tried before all else.
bool MayBeLoneDocument(std::string_view head);
// Returns false, having recorded nothing, for any other text.
bool ReadLoneDocument(std::string_view text, const Options& options, Recorder& recorder);

// A directory that stands for results, as Criterion's does.
absl::StatusOr<bool> ReadDirectory(const Options& options, Recorder& recorder);

}  // namespace benchsieve::formats
