// Checks the names, units and settings of a stored JSON, CSV or SDDF file as they are recorded.
#pragma once

#include <set>
#include <span>
#include <string_view>
#include <vector>

#include "record/recorder.h"
#include "text/status.h"

namespace benchsieve::exchange {

// Records what a stored file says, unless the benchmark format could not hold it: someone may have
// edited the file. The caller adds the place to an error.
class CheckedRecorder {
 public:
  using Settings = std::vector<std::pair<std::string, std::string>>;

  explicit CheckedRecorder(Recorder& recorder) : recorder_(recorder) {}

  // Part of what AddResult checks, for a format that gives a result in pieces.
  static absl::Status CheckNameAndUnit(std::string_view name, std::string_view unit);

  absl::Status SetConfig(std::string_view key, std::string_view value);
  void ClearConfig();
  // For formats in which each record has its whole configuration.
  absl::Status ReplaceConfig(const Settings& settings);

  absl::Status AddResult(std::string_view name, int64_t iterations,
                         std::span<const NamedValue> values, int64_t line);
  absl::Status SetUnitProperty(std::string_view unit, std::string_view key, std::string_view value,
                               int64_t line);
  absl::Status AddFailure(std::string_view name, std::string_view text, int64_t line);

 private:
  Recorder& recorder_;
  std::set<std::string, std::less<>> keys_;  // All that may be set.
  Settings settings_;                        // As last replaced.
};

}  // namespace benchsieve::exchange
