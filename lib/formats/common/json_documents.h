// Finds the JSON documents in a log, or in several files that were joined into one.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "text/json/value.h"

namespace benchsieve::formats {

struct JsonDocuments {
  std::vector<JsonValue> whole;
  bool has_other_text = false;  // A damaged document counts as other text.

  std::string damage;  // The fault of the first document that has one. The search ends there.
  size_t damage_offset = 0;

  bool empty() const { return whole.empty() && damage.empty(); }
};

// A document is an object, or an array that starts with one. It starts a line or the text, or
// follows another document.
JsonDocuments FindJsonDocuments(std::string_view text);

}  // namespace benchsieve::formats
