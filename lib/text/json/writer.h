// Writes JSON documents piece by piece, without building a tree.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

namespace benchsieve {

// Builds one JSON document that every parser accepts: invalid UTF-8 becomes U+FFFD, and a number
// that is not finite becomes null. Numbers keep their full precision.
//
//   JsonWriter json;
//   json.BeginObject().Key("version").Integer(1).EndObject();
//   Print(json.Finish());
class JsonWriter {
 public:
  enum class Layout { kIndented, kOneLine };

  explicit JsonWriter(Layout layout = Layout::kIndented);
  ~JsonWriter();

  JsonWriter& BeginObject();
  JsonWriter& EndObject();
  JsonWriter& BeginArray();
  JsonWriter& EndArray();
  JsonWriter& Key(std::string_view key);

  JsonWriter& String(std::string_view text);
  JsonWriter& Number(double value);
  // REQUIRES: `spelling` is a JSON number.
  JsonWriter& SpelledNumber(std::string_view spelling);
  JsonWriter& Integer(int64_t value);
  JsonWriter& Count(size_t value) { return Integer(static_cast<int64_t>(value)); }
  JsonWriter& Bool(bool value);
  JsonWriter& Null();

  template <typename Texts>
  JsonWriter& Strings(const Texts& texts) {
    BeginArray();
    for (const auto& text : texts) String(text);
    return EndArray();
  }

  // The text since the last call, so that a large document need not be held whole.
  std::string Take();
  // The rest of the document, with a final line feed.
  std::string Finish() { return Take() + '\n'; }

 private:
  struct State;
  template <typename Step>
  JsonWriter& Write(Step step);

  std::unique_ptr<State> state_;
};

}  // namespace benchsieve
