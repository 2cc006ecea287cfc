#include "exchange/checked_recorder.h"
#include "exchange/results_json.h"
#include "text/json/value.h"
#include "text/number/parse.h"
#include "text/strings.h"

namespace benchsieve::exchange {
namespace {

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
constexpr std::string_view kResultsKey = "results";

class JsonReader {
 public:
  JsonReader(std::string_view text, Recorder& recorder)
      : text_(text), path_(recorder.input().path), recorder_(recorder) {}

  // A file that grows by `>>` has several documents.
  absl::Status Read() {
    size_t offset = text_.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0;
    while (!TrimLeft(text_.substr(offset)).empty()) {
      // A tree of all results would be several times the size of the text. They are passed over
      // here, and read one by one once the rest of the document is known to be sound.
      const JsonPrefix document =
          ParseJsonPrefix(text_, offset, {kResultsKey, [](const JsonValue&) {}});
      if (!document.ok())
        return Error("%s:%d: damaged JSON: %s", path_, LineAt(document.end), document.error);
      line_ = LineAt(document.value.offset());
      const absl::Status status = ReadDocument(document.value, offset);
      if (!status.ok()) return Error("%s:%d: %s", path_, line_, MessageOf(status));
      offset = document.end;
    }
    return absl::OkStatus();
  }

 private:
  // Counts on from the last call where it can.
  int64_t LineAt(size_t offset) {
    if (offset < counted_) counted_ = counted_lines_ = 0;
    counted_lines_ +=
        static_cast<size_t>(LineAtOffset(text_.substr(counted_), offset - counted_) - 1);
    counted_ = offset;
    return static_cast<int64_t>(counted_lines_) + 1;
  }

  absl::Status ReadDocument(const JsonValue& document, size_t offset) {
    if (document["benchsieve"].AsString() != "results")
      return Error("this document is not benchsieve's results");
    ASSIGN_OR_RETURN(const double version, document.NumberAt("version"));
    if (version != 1) return Error("version %g of this format needs a later benchsieve", version);
    RETURN_IF_ERROR(ReadList(document, "units", &JsonReader::ReadProperty));
    // What is left of this list is no object, and so an error.
    RETURN_IF_ERROR(ReadList(document, kResultsKey, &JsonReader::ReadResult));
    RETURN_IF_ERROR(StreamResults(offset));
    return ReadList(document, "failures", &JsonReader::ReadFailure);
  }

  absl::Status StreamResults(size_t offset) {
    absl::Status status;
    const auto read = [&](const JsonValue& item) {
      if (!status.ok()) return;
      line_ = LineAt(item.offset());
      status = ReadResult(item);
    };
    ParseJsonPrefix(text_, offset, {kResultsKey, read});
    return status;
  }

  absl::Status ReadList(const JsonValue& document, std::string_view key,
                        absl::Status (JsonReader::*read)(const JsonValue&)) {
    line_ = LineAt(document.offset());
    ASSIGN_OR_RETURN(const std::span<const JsonValue> items, document.ArrayAt(key));
    for (const JsonValue& item : items) {
      line_ = LineAt(item.offset());
      RETURN_IF_ERROR((this->*read)(item));
    }
    return absl::OkStatus();
  }

  absl::Status ReadProperty(const JsonValue& item) {
    ASSIGN_OR_RETURN(const std::string_view unit, item.StringAt("unit"));
    ASSIGN_OR_RETURN(const std::string_view key, item.StringAt("key"));
    ASSIGN_OR_RETURN(const std::string_view value, item.StringAt("value"));
    return recorder_.SetUnitProperty(unit, key, value, line_);
  }

  absl::Status ReadConfig(const JsonValue& item) {
    ASSIGN_OR_RETURN(const JsonValue* config, item.At("config", JsonValue::Kind::kObject));
    CheckedRecorder::Settings settings;
    for (const JsonValue& member : config->items()) {
      if (member.key().starts_with('/')) continue;  // The name has it.
      const JsonValue& raw = item["raw"][member.key()];
      const JsonValue& value = raw.exists() ? raw : member;
      if (value.is_array() || value.is_object()) {
        return Error("the value of %s should be a text or a number", Quoted(member.key()));
      }
      if (!value.is_null()) settings.emplace_back(member.key(), value.text());
    }
    return recorder_.ReplaceConfig(settings);
  }

  absl::Status ReadResult(const JsonValue& item) {
    ASSIGN_OR_RETURN(const std::string_view name, item.StringAt("name"));
    const std::optional<int64_t> iterations = item["iterations"].AsInteger();
    if (!iterations) return Error("\"iterations\" should be a whole number");
    ASSIGN_OR_RETURN(const std::span<const JsonValue> measurements, item.ArrayAt("measurements"));
    std::vector<NamedValue> values;
    for (const JsonValue& measurement : measurements) {
      ASSIGN_OR_RETURN(const std::string_view unit, measurement.StringAt("unit"));
      const ParsedNumber<double> value = ParseFloat(measurement["value"].text());
      if (!value.ok()) return Error("the \"value\" in %s should be a number", Quoted(unit));
      values.push_back({unit, value.value});
    }
    RETURN_IF_ERROR(ReadConfig(item));
    return recorder_.AddResult(name, *iterations, values, line_);
  }

  absl::Status ReadFailure(const JsonValue& item) {
    ASSIGN_OR_RETURN(const std::string_view name, item.StringAt("name"));
    ASSIGN_OR_RETURN(const std::string_view message, item.StringAt("message"));
    RETURN_IF_ERROR(ReadConfig(item));
    return recorder_.AddFailure(name, message, line_);
  }

  std::string_view text_;
  std::string_view path_;
  CheckedRecorder recorder_;
  int64_t line_ = 0;  // Of what is being read.
  size_t counted_ = 0;
  size_t counted_lines_ = 0;
};

}  // namespace

bool IsOurJson(std::string_view head) {
  ConsumePrefix(head, kByteOrderMark);
  constexpr std::string_view kKey = "\"benchsieve\"";
  const size_t key = head.find(kKey);
  if (!TrimLeft(head).starts_with('{') || key == std::string_view::npos) return false;
  std::string_view rest = TrimLeft(head.substr(key + kKey.size()));
  return ConsumePrefix(rest, ":") && TrimLeft(rest).starts_with("\"results\"");
}

absl::Status ReadJson(std::string_view bytes, const ReadOptions& /*options*/, Recorder& recorder) {
  return JsonReader(bytes, recorder).Read();
}

}  // namespace benchsieve::exchange
