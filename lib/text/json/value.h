// Parses JSON into a plain tree whose getters check types. RapidJSON does the parsing, and stays
// hidden because its own getters only assert.
//
//   ASSIGN_OR_RETURN(const JsonValue root, ParseJson(text, path));
//   for (const JsonValue& run : root["benchmarks"].items()) {
//     ASSIGN_OR_RETURN(const double time, run.NumberAt("real_time"));
//     Use(run["name"].AsString().value_or("unnamed"), time);
//   }
//
// Besides standard JSON it takes `NaN`, `Infinity` and `-Infinity`, which harnesses write.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "text/status.h"

namespace benchsieve {

constexpr size_t kMaxJsonDepth = 200;

// Owns all that is in it, and does not point into the parsed text.
class JsonValue {
 public:
  enum class Kind { kMissing, kNull, kBool, kNumber, kString, kArray, kObject };

  Kind kind() const { return kind_; }
  bool exists() const { return kind_ != Kind::kMissing; }
  bool is_null() const { return kind_ == Kind::kNull; }
  bool is_number() const { return kind_ == Kind::kNumber; }
  bool is_string() const { return kind_ == Kind::kString; }
  bool is_array() const { return kind_ == Kind::kArray; }
  bool is_object() const { return kind_ == Kind::kObject; }

  // Each gives nothing for a value of another kind.
  std::optional<bool> AsBool() const;
  std::optional<double> AsNumber() const;
  std::optional<int64_t> AsInteger() const;  // Exact. `1e3` and `2.0` count; `2.5` does not.
  std::optional<std::string_view> AsString() const;

  // Returns a string's text, or the spelling of a number, `true`, `false` or `null`. It is empty
  // for other kinds.
  const std::string& text() const;

  // Returns an array's items or an object's members, in the order of the text. Other kinds have
  // none.
  std::span<const JsonValue> items() const {
    const Items* items = std::get_if<Items>(&content_);
    return items != nullptr ? *items : std::span<const JsonValue>();
  }
  // The name of a member.
  const std::string& key() const { return key_; }

  // Returns the last member of that name. If there is none, or this is no object, it returns a
  // value that does not exist, so that look-ups can be chained.
  const JsonValue& operator[](std::string_view key) const;

  // These fail if the member is missing or of another kind: `"KEY" should be a number, but is
  // missing`.
  absl::StatusOr<const JsonValue*> At(std::string_view key, Kind kind) const;
  absl::StatusOr<double> NumberAt(std::string_view key) const;
  absl::StatusOr<std::string_view> StringAt(std::string_view key) const;
  absl::StatusOr<std::span<const JsonValue>> ArrayAt(std::string_view key) const;

  // The place in the parsed text of a byte on the value's first line. See LineAtOffset.
  size_t offset() const { return offset_; }

 private:
  friend class JsonTreeBuilder;

  using Items = std::vector<JsonValue>;

  // A document may hold millions of values, so each is kept small.
  Kind kind_ = Kind::kMissing;
  uint32_t offset_ = 0;
  std::string key_;
  std::variant<std::string, Items> content_;
};

struct JsonPrefix {
  JsonValue value;    // Does not exist after an error.
  size_t end = 0;     // The offset just past the value, or that of the error.
  std::string error;  // Empty if all is well.

  bool ok() const { return error.empty(); }
};

// Speeds up a document that is mostly one long array of objects, whose tree would be slow to build.
// Each object in the root's member `key` goes to `take` as soon as it is read, and not into the
// tree.
struct JsonStreaming {
  std::string_view key;
  std::function<void(const JsonValue& item)> take;
};

// Reads the one value that starts at `offset`, after any white space, and ignores what follows.
JsonPrefix ParseJsonPrefix(std::string_view text, size_t offset = 0,
                           const JsonStreaming& streaming = {});

// Reads a text that is one value, perhaps after a byte order mark. Errors are `PATH:LINE: cause`.
absl::StatusOr<JsonValue> ParseJson(std::string_view text, std::string_view path);

// The line, from 1, that holds the byte at `offset`. It counts from the start at each call.
int64_t LineAtOffset(std::string_view text, size_t offset);

}  // namespace benchsieve
