// Telling our own SDDF streams from foreign traces, and reading the latter as results.

#include "exchange/sddf.h"

#include <algorithm>
#include <set>

#include "absl/strings/ascii.h"
#include "exchange/sddf_records.h"
#include "record/name_builder.h"
#include "text/number/format.h"
#include "text/strings.h"

namespace benchsieve::exchange {
namespace {

std::string AsUnit(std::string_view text) { return FillBlanks(text, '_', NameSource::kSddfTrace); }

std::string AsNamePart(std::string_view text) { return NamePartFrom(NameSource::kSddfTrace, text); }

// `Creation Date:` is `creation-date`. A key must start with a letter.
std::string AsKey(std::string_view attribute) {
  std::string key;
  for (const char c : attribute) {
    const auto byte = static_cast<unsigned char>(c);
    if (absl::ascii_isalnum(byte)) {
      key += absl::ascii_tolower(byte);
    } else if (!key.empty() && key.back() != '-') {
      key += '-';
    }
  }
  if (key.ends_with('-')) key.pop_back();
  return key.empty() || IsDigit(key[0]) ? 'x' + key : key;
}

class StreamReader final : public sddf::PacketSink {
 public:
  StreamReader(const ReadOptions& options, Recorder& recorder)
      : keys_(options.sddf_keys), recorder_(recorder), checked_(recorder) {}

  absl::Status OnAttribute(std::string_view key, std::string_view value) override {
    if (key == sddf::kMarkKey) {
      // A second mark starts a file that was appended, and owes nothing to the first.
      checked_.ClearConfig();
      is_ours_ = true;
      if (value == sddf::kVersion) return absl::OkStatus();
      return Error("version %s of benchsieve's records needs a later benchsieve", Quoted(value));
    }
    if (Trim(value).empty()) return absl::OkStatus();
    return checked_.SetConfig(AsKey(key), Join(Split(Trim(value), '\n'), " "));
  }

  absl::Status OnRecord(const sddf::RecordType& type, std::span<const sddf::Value> values,
                        int64_t line) override {
    if (is_ours_) return sddf::ReadOwnRecord(type, values, line, checked_);
    std::string name = NameFrom(NameSource::kSddfTrace, AsNamePart(type.name));
    std::vector<std::pair<std::string, double>> numbers;
    for (size_t i = 0; i < values.size(); ++i) AddField(type.fields[i], values[i], name, numbers);
    if (numbers.empty()) return absl::OkStatus();
    std::vector<NamedValue> measurements;
    measurements.reserve(numbers.size());
    for (const auto& [unit, number] : numbers) measurements.push_back({unit, number});
    return checked_.AddResult(name, 1, measurements, line);
  }

  void WarnOfUnusedKeys() {
    for (const std::string& key : keys_) {
      if (is_ours_ || used_keys_.contains(key)) continue;
      recorder_.Warn(0, "--sddf-key: no record has a numeric field " + Quoted(key));
    }
  }

 private:
  void AddField(const sddf::Field& field, const sddf::Value& value, std::string& name,
                std::vector<std::pair<std::string, double>>& numbers) {
    std::vector<std::string> texts = value.texts;
    const std::string unit = field.name.empty() ? "value" : AsUnit(field.name);
    const auto key = std::ranges::find_if(
        keys_, [&](const std::string& wanted) { return AsUnit(wanted) == unit; });
    for (size_t i = 0; i < value.numbers.size(); ++i) {
      if (key != keys_.end()) {
        used_keys_.insert(*key);
        texts.push_back(FormatPlain(value.numbers[i]));
      } else {
        numbers.emplace_back(field.dimensions == 0 ? unit : absl::StrFormat("%s[%d]", unit, i),
                             value.numbers[i]);
      }
    }
    if (std::ranges::all_of(texts, [](const std::string& text) { return text.empty(); })) return;
    Append(name, '/', AsNamePart(field.name), '=', AsNamePart(Join(texts, ",")));
  }

  const std::vector<std::string>& keys_;
  Recorder& recorder_;
  CheckedRecorder checked_;
  std::set<std::string> used_keys_;
  bool is_ours_ = false;
};

}  // namespace

bool IsAsciiSddf(std::string_view head) {
  ConsumePrefix(head, "\xEF\xBB\xBF");
  head = TrimLeft(head);
  if (head.starts_with("SDDFA")) return true;
  // PVM leaves the mark out, and starts with attributes and a descriptor.
  const size_t end = head.starts_with("/*") ? head.find("*/") : std::string_view::npos;
  if (end == std::string_view::npos) return false;
  head = TrimLeft(head.substr(end + 2));
  if (!ConsumePrefix(head, ";;") || (head = TrimLeft(head), !ConsumePrefix(head, "#")))
    return false;
  return IsDigits(head.substr(0, head.find(':')));
}

bool IsBinarySddf(std::string_view head) { return head.starts_with("SDDFB"); }

absl::Status ReadSddf(std::string_view bytes, const ReadOptions& options, Recorder& recorder) {
  StreamReader reader(options, recorder);
  const auto parse = IsBinarySddf(bytes) ? sddf::ParseBinary : sddf::ParseAscii;
  RETURN_IF_ERROR(parse(bytes, recorder.input().path, reader));
  reader.WarnOfUnusedKeys();
  return absl::OkStatus();
}

}  // namespace benchsieve::exchange
