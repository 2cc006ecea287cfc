// Tells what the header of a generic table's column says, before any of its cells is seen.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace benchsieve::formats {

struct ColumnHeader {
  enum class Topic : uint8_t {
    kUnknown,
    kUnnamed,
    kDate,
    kName,
    kIterations,
    kValue,  // Of a long table, like the next two.
    kUnit,
    kMetric,
    kRunNumber,        // `run`, `trial_no`.
    kRunCount,         // `runs`, `num_samples`.
    kParameter,        // `threads`, `batch size`.
    kSettingOrResult,  // `size (MB)`, `timeout_s`.
    kResult,           // `time`, `gflops`, and most that has a unit.
  };
  // It may describe the measurements of another column.
  enum class Spread : uint8_t { kNone, kDeviation, kBound };

  std::string label;  // In lower case, without the unit.
  std::string unit;   // Empty if it has none.
  // What that is converted to if it is a time, a size or a rate. It is empty for any other text.
  std::string known_unit;
  Topic topic = Topic::kUnknown;
  Spread spread = Spread::kNone;
  std::vector<std::string> subject;  // The label's words but for those of statistics.
  bool may_be_rate = false;          // `tokens_s` may be seconds, or tokens in a second.

  void SetUnit(std::string_view written);
  bool HasKnownUnit() const { return !known_unit.empty(); }
  // True for `time`, `mean` and the like, which do not say what unit they are in.
  bool IsPlainResult() const;
  // `better=lower` for `build_time`, `better=higher` for `read_qps`, and else empty.
  std::string_view DirectionOfSubject() const;
  // True for `index`, `job_id` and the like.
  bool IsIdentifier() const;
};

ColumnHeader ParseColumnHeader(std::string_view text);

}  // namespace benchsieve::formats
