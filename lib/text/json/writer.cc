#include "text/json/writer.h"

#include <cmath>
#include <utility>

#include "text/json/rapidjson.h"
#include "text/number/format.h"
#include "text/unicode.h"

namespace benchsieve {

struct JsonWriter::State {
  // RapidJSON's output stream concept.
  using Ch = char;
  void Put(char c) { text += c; }
  void Flush() {}

  Layout layout = Layout::kIndented;
  std::string text;
  rapidjson::Writer<State> one_line{*this};
  rapidjson::PrettyWriter<State> indented{*this};
};

JsonWriter::JsonWriter(Layout layout) : state_(std::make_unique<State>()) {
  state_->layout = layout;
  state_->indented.SetIndent(' ', 2);
}

JsonWriter::~JsonWriter() = default;

template <typename Step>
JsonWriter& JsonWriter::Write(Step step) {
  if (state_->layout == Layout::kOneLine) {
    step(state_->one_line);
  } else {
    step(state_->indented);
  }
  return *this;
}

JsonWriter& JsonWriter::BeginObject() {
  return Write([](auto& writer) { writer.StartObject(); });
}

JsonWriter& JsonWriter::EndObject() {
  return Write([](auto& writer) { writer.EndObject(); });
}

JsonWriter& JsonWriter::BeginArray() {
  return Write([](auto& writer) { writer.StartArray(); });
}

JsonWriter& JsonWriter::EndArray() {
  return Write([](auto& writer) { writer.EndArray(); });
}

JsonWriter& JsonWriter::Key(std::string_view key) { return String(key); }

JsonWriter& JsonWriter::String(std::string_view text) {
  const std::string valid = ToValidUtf8(text);
  const auto size = static_cast<rapidjson::SizeType>(valid.size());
  return Write([&](auto& writer) { writer.String(valid.data(), size); });
}

JsonWriter& JsonWriter::Number(double value) {
  return std::isfinite(value) ? SpelledNumber(FormatPlain(value)) : Null();
}

JsonWriter& JsonWriter::SpelledNumber(std::string_view spelling) {
  return Write([&](auto& writer) {
    writer.RawValue(spelling.data(), spelling.size(), rapidjson::kNumberType);
  });
}

JsonWriter& JsonWriter::Integer(int64_t value) {
  return Write([&](auto& writer) { writer.Int64(value); });
}

JsonWriter& JsonWriter::Bool(bool value) {
  return Write([&](auto& writer) { writer.Bool(value); });
}

JsonWriter& JsonWriter::Null() {
  return Write([](auto& writer) { writer.Null(); });
}

std::string JsonWriter::Take() { return std::exchange(state_->text, {}); }

}  // namespace benchsieve
