// The custom JSON of github-action-benchmark.

#include <algorithm>

#include "formats/common/json_fields.h"
#include "formats/common/readers.h"

namespace benchsieve::formats {
namespace {

absl::Status ReadEntry(std::string_view unit_property, const JsonValue& entry, Collector& out) {
  ASSIGN_OR_RETURN(const std::string_view name, entry.StringAt("name"));
  ASSIGN_OR_RETURN(const std::string_view unit, entry.StringAt("unit"));
  ASSIGN_OR_RETURN(const double number, NumberOf(entry["value"], "value"));
  out.AddSummary(NameBuilder(name), {.values = {Measure(number, unit)}}, unit_property);
  return absl::OkStatus();
}

}  // namespace

bool IsGha(const JsonValue& document) {
  return document.is_array() && std::ranges::any_of(document.items(), [](const JsonValue& entry) {
           return entry["name"].exists() && entry["unit"].exists() && entry["value"].exists();
         });
}

absl::Status ReadGha(const JsonValue& document, Collector& out) {
  // The file does not say which of the two custom tools it is for, but --from does.
  const std::string_view direction = out.options().from.empty() ? "" : "better=lower";
  return ReadEach(document.items(), std::bind_front(ReadEntry, direction), out);
}

absl::Status ReadGhaBigger(const JsonValue& document, Collector& out) {
  return ReadEach(document.items(), std::bind_front(ReadEntry, "better=higher"), out);
}

}  // namespace benchsieve::formats
