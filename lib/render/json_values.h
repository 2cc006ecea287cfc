// Values that our JSON documents spell alike.
#pragma once

#include <optional>

#include "record/unit.h"
#include "text/json_writer.h"

namespace benchsieve {

inline void WriteOptional(JsonWriter& json, std::optional<double> value) {
  value ? json.Number(*value) : json.Null();
}

// "lower", "higher" or null.
inline void WriteDirection(JsonWriter& json, Direction direction) {
  if (direction == Direction::kUnknown) {
    json.Null();
  } else {
    json.String(direction == Direction::kLower ? "lower" : "higher");
  }
}

}  // namespace benchsieve
