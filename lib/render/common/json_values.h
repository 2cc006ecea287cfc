// Writes the values that several of our JSON documents share, so that all spell them alike.
#pragma once

#include <optional>
#include <string_view>

#include "analysis/outcome.h"
#include "record/unit.h"
#include "text/json/writer.h"

namespace benchsieve {

inline void WriteOptional(JsonWriter& json, std::optional<double> value) {
  value ? json.Number(*value) : json.Null();
}

// The members `low` and `high`.
inline void WriteInterval(JsonWriter& json,
                          const std::optional<std::pair<double, double>>& interval) {
  WriteOptional(json.Key("low"), interval ? std::optional(interval->first) : std::nullopt);
  WriteOptional(json.Key("high"), interval ? std::optional(interval->second) : std::nullopt);
}

// An empty text is null.
inline void WriteOptionalText(JsonWriter& json, std::string_view text) {
  text.empty() ? json.Null() : json.String(text);
}

// "lower", "higher" or null.
inline void WriteDirection(JsonWriter& json, Direction direction) {
  constexpr std::string_view kNames[] = {"", "lower", "higher"};
  WriteOptionalText(json, kNames[static_cast<size_t>(direction)]);
}

// The members of an item of `failures`.
inline void WriteFailure(JsonWriter& json, const FailedRun& run) {
  WriteOptionalText(json.Key("name"), run.Name());
  json.Key("message").String(run.failure->text);
  json.Key("file").String(run.path).Key("line");
  run.failure->line > 0 ? json.Integer(run.failure->line) : json.Null();
}

}  // namespace benchsieve
