#include "formats/formats.h"

namespace benchsieve::formats {

std::vector<FormatInfo> AllFormats() { return {}; }

absl::StatusOr<bool> ReadHarnessOutput(std::string_view, const Options&, Recorder&, bool&) {
  return false;
}

absl::StatusOr<bool> ReadGenericTable(std::string_view, const Options&, Recorder&) { return false; }

absl::StatusOr<bool> ReadDirectory(const Options&, Recorder&) { return false; }

}  // namespace benchsieve::formats
