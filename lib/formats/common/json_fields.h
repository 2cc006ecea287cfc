// Typed access to fields, for the readers of JSON formats. An error names the field at fault.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "formats/common/collector.h"
#include "text/json/value.h"

namespace benchsieve::formats {

// The text of a string, and an empty one for anything else.
std::string_view StringOrEmpty(const JsonValue& value);

// True unless the value is missing or null.
bool IsSet(const JsonValue& value);

// True for an array with at least one object that has `key`.
bool AnyItemHas(const JsonValue& array, std::string_view key);

// A number, or a string that holds one. `field` is where it came from.
absl::StatusOr<double> NumberOf(const JsonValue& value, std::string_view field);

// The next three give nothing for a value that is missing or null.
absl::StatusOr<std::span<const JsonValue>> ItemsOf(const JsonValue& array, std::string_view field);
absl::StatusOr<std::span<const JsonValue>> MembersAt(const JsonValue& object, std::string_view key);
absl::StatusOr<std::vector<double>> NumbersOf(const JsonValue& array, std::string_view field);

// A count of iterations; 1 if it is missing or null.
absl::StatusOr<int64_t> CountOf(const JsonValue& value, std::string_view field);

// Adds each member of `object[key]` as a parameter, spelled as in the file.
absl::Status AddParameters(const JsonValue& object, std::string_view key, NameBuilder& name);

// Calls `read(item, out)` for each item, with `out` at the item's place.
template <typename Reader>
absl::Status ReadEach(std::span<const JsonValue> items, const Reader& read, Collector& out) {
  for (const JsonValue& item : items) {
    out.AtOffset(item.offset());
    RETURN_IF_ERROR(read(item, out));
  }
  return absl::OkStatus();
}

// Where a harness keeps the times of one benchmark.
struct TimeFields {
  std::string_view samples;
  std::string_view median;  // If there are no samples.
  std::string_view mean;    // If there is no median either.
  std::string_view unit;
};

// Where the clock is too coarse for single calls, only their mean says anything, and so is added.
absl::Status AddTimes(const JsonValue& object, const TimeFields& fields, const NameBuilder& name,
                      int64_t iterations, Collector& out);

}  // namespace benchsieve::formats
