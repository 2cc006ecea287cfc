#include "exchange/sddf_records.h"

#include <charconv>
#include <cmath>
#include <map>

#include "record/setting_changes.h"
#include "text/strings.h"

namespace benchsieve::exchange::sddf {
namespace {

// A double holds every whole number up to this.
constexpr int64_t kMostIterations = int64_t{1} << 53;

// SDDF's strings have no escapes, so what they cannot hold becomes `%` and two hex digits.
std::string Encoded(std::string_view text) {
  std::string encoded;
  for (const char c : text) {
    if (c == '"' || c == '\\' || c == '%' || static_cast<unsigned char>(c) < 32) {
      absl::StrAppendFormat(&encoded, "%%%02X", int{c});
    } else {
      encoded += c;
    }
  }
  return encoded;
}

std::string Decoded(std::string_view text) {
  std::string decoded;
  while (!text.empty()) {
    unsigned char byte = 0;
    const bool is_escape = text[0] == '%' && text.size() >= 3 &&
                           std::from_chars(&text[1], &text[1] + 2, byte, 16).ptr == &text[1] + 2;
    decoded += is_escape ? static_cast<char>(byte) : text[0];
    text.remove_prefix(is_escape ? 3 : 1);
  }
  return decoded;
}

Field TextField(std::string name) { return {std::move(name), Type::kChar, 1}; }

class RecordWriter {
 public:
  RecordWriter(const Catalog& catalog, PacketWriter& writer) : catalog_(catalog), writer_(writer) {}

  absl::Status operator()(const RecordLog::StoredResult& result) {
    const std::string_view name = catalog_.names[result.name];
    if (result.iterations > kMostIterations || result.iterations < -kMostIterations) {
      return Error("SDDF cannot hold the iteration count %d of %s exactly", result.iterations,
                   Quoted(name));
    }
    WriteConfig(result.config);
    std::vector<UnitId> units;
    Value values = {{Encoded(name)}, {static_cast<double>(result.iterations)}};
    for (const auto& [unit, value] : result.measurements) {
      units.push_back(unit);
      values.numbers.push_back(value);
    }
    RecordType& type = result_types_[units];
    if (type.tag == 0) {
      type = {++last_tag_, "", {TextField("name"), {"iterations"}}};
      type.name = "Result " + std::to_string(type.tag);
      for (const UnitId unit : units) type.fields.push_back({Encoded(catalog_.units[unit])});
      writer_.Describe(type);
    }
    writer_.Record(type, values);
    return absl::OkStatus();
  }

  absl::Status operator()(const UnitProperty& property) {
    WriteConfig(property.config);
    WriteTexts(unit_type_, {catalog_.units[property.unit], property.key, property.value});
    return absl::OkStatus();
  }

  absl::Status operator()(const Failure& failure) {
    WriteConfig(failure.config);
    WriteTexts(failure_type_, {failure.name, failure.text});
    return absl::OkStatus();
  }

 private:
  void WriteConfig(ConfigId config) {
    if (std::exchange(config_, config) == config) return;
    for (const auto& [key, value] : ChangeSettings(catalog_, config, settings_)) {
      WriteTexts(config_type_, {key, value});
    }
  }

  void WriteTexts(RecordType& type, std::initializer_list<std::string_view> texts) {
    if (type.tag == 0) {
      type.tag = ++last_tag_;
      writer_.Describe(type);
    }
    Value values;
    for (const std::string_view text : texts) values.texts.push_back(Encoded(text));
    writer_.Record(type, values);
  }

  const Catalog& catalog_;
  PacketWriter& writer_;
  // A type gets its tag when it is first used.
  RecordType config_type_ = {0, "Config", {TextField("key"), TextField("value")}};
  RecordType unit_type_ = {0, "Unit", {TextField("unit"), TextField("key"), TextField("value")}};
  RecordType failure_type_ = {0, "Failure", {TextField("name"), TextField("message")}};
  std::map<std::vector<UnitId>, RecordType> result_types_;
  int64_t last_tag_ = 0;
  std::optional<ConfigId> config_;
  std::vector<Setting> settings_;
};

absl::Status ReadResult(const RecordType& type, std::string_view name,
                        std::span<const double> numbers, int64_t line, CheckedRecorder& recorder) {
  const double iterations = numbers[0];
  if (iterations != std::floor(iterations) || std::abs(iterations) > kMostIterations) {
    return Error("%g is no iteration count", iterations);
  }
  std::vector<std::string> units(numbers.size());
  std::vector<NamedValue> values;
  for (size_t i = 1; i < numbers.size(); ++i) {
    units[i] = Decoded(type.fields[i + 1].name);
    values.push_back({units[i], numbers[i]});
  }
  return recorder.AddResult(name, static_cast<int64_t>(iterations), values, line);
}

}  // namespace

absl::Status WriteRecords(const RecordLog& log, PacketWriter& writer) {
  writer.Begin(kMarkKey, kVersion);
  RecordWriter records(log.catalog, writer);
  for (const RecordLog::File& file : log.files) {
    for (const RecordLog::Record& record : file.records)
      RETURN_IF_ERROR(std::visit(records, record));
  }
  return absl::OkStatus();
}

absl::Status ReadOwnRecord(const RecordType& type, std::span<const Value> values, int64_t line,
                           CheckedRecorder& recorder) {
  // Each of our records has some texts, then some single numbers.
  std::vector<std::string> texts;
  std::vector<double> numbers;
  bool regular = true;
  for (size_t i = 0; i < values.size(); ++i) {
    if (type.fields[i].type == Type::kChar && numbers.empty()) {
      texts.push_back(Decoded(Join(values[i].texts, "")));
    } else if (values[i].numbers.size() == 1) {
      numbers.push_back(values[i].numbers[0]);
    } else {
      regular = false;
    }
  }
  const auto is = [&](std::string_view name, size_t text_count) {
    return regular && type.name == name && texts.size() == text_count && numbers.empty();
  };
  if (is("Config", 2)) return recorder.SetConfig(texts[0], texts[1]);
  if (is("Unit", 3)) return recorder.SetUnitProperty(texts[0], texts[1], texts[2], line);
  if (is("Failure", 2)) return recorder.AddFailure(texts[0], texts[1], line);
  if (regular && type.name.starts_with("Result ") && texts.size() == 1 && !numbers.empty()) {
    return ReadResult(type, texts[0], numbers, line, recorder);
  }
  return Error("the record %s is none that benchsieve writes", Quoted(type.name));
}

}  // namespace benchsieve::exchange::sddf
