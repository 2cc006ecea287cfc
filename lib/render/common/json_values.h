// Writes the values that several of our JSON documents share, so that all spell them alike.
#pragma once

#include <optional>

#include "analysis/outcome.h"
#include "record/unit.h"
#include "text/json/writer.h"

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

// The members of an item of `failures`.
inline void WriteFailure(JsonWriter& json, const FailedRun& run) {
  json.Key("name");
  run.Name().empty() ? json.Null() : json.String(run.Name());
  json.Key("message").String(run.failure->text);
  json.Key("file").String(run.path).Key("line");
  run.failure->line > 0 ? json.Integer(run.failure->line) : json.Null();
}

}  // namespace benchsieve
