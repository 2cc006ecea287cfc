#include "exchange/checked_recorder.h"

#include "benchfmt/line.h"
#include "text/unicode.h"

namespace benchsieve::exchange {
namespace {

absl::Status CheckNoSpace(std::string_view what, std::string_view text) {
  std::string_view rest = text;
  if (TakeField(rest) == text) return absl::OkStatus();
  return Error("the %s %s has white space in it", what, Quoted(text));
}

absl::Status CheckUnit(std::string_view unit) {
  return unit.empty() ? Error("the unit is missing") : CheckNoSpace("unit", unit);
}

}  // namespace

absl::Status CheckedRecorder::CheckNameAndUnit(std::string_view name, std::string_view unit) {
  RETURN_IF_ERROR(CheckNoSpace("name", name));
  return CheckUnit(unit);
}

absl::Status CheckedRecorder::SetConfig(std::string_view key, std::string_view value) {
  if (!IsConfigKey(key)) {
    return Error(
        "%s is no configuration key: one starts with a lower-case letter, and has no capital, "
        "colon or space",
        Quoted(key));
  }
  if (value.find('\n') != std::string_view::npos)
    return Error("the value of %s has a line break", key);
  recorder_.SetConfig(key, value);
  keys_.emplace(key);
  return absl::OkStatus();
}

void CheckedRecorder::ClearConfig() {
  for (const std::string& key : std::exchange(keys_, {})) recorder_.SetConfig(key, "");
}

absl::Status CheckedRecorder::ReplaceConfig(const Settings& settings) {
  if (settings == settings_) return absl::OkStatus();
  ClearConfig();
  settings_ = settings;
  for (const auto& [key, value] : settings) RETURN_IF_ERROR(SetConfig(key, value));
  return absl::OkStatus();
}

absl::Status CheckedRecorder::AddResult(std::string_view name, int64_t iterations,
                                        std::span<const NamedValue> values, int64_t line) {
  if (values.empty()) return Error("%s has no measurement", Quoted(name));
  for (const NamedValue& value : values) RETURN_IF_ERROR(CheckNameAndUnit(name, value.unit));
  recorder_.AddResult(name, iterations, values, line);
  return absl::OkStatus();
}

absl::Status CheckedRecorder::SetUnitProperty(std::string_view unit, std::string_view key,
                                              std::string_view value, int64_t line) {
  RETURN_IF_ERROR(CheckUnit(unit));
  RETURN_IF_ERROR(CheckNoSpace("property", key));
  RETURN_IF_ERROR(CheckNoSpace("property", value));
  if (key.empty() || key.find('=') != std::string_view::npos) {
    return Error("%s is no key of a unit's property", Quoted(key));
  }
  recorder_.SetUnitProperty(unit, key, value, line);
  return absl::OkStatus();
}

absl::Status CheckedRecorder::AddFailure(std::string_view name, std::string_view text,
                                         int64_t line) {
  RETURN_IF_ERROR(CheckNoSpace("name", name));
  recorder_.AddFailure(name, text, line);
  return absl::OkStatus();
}

}  // namespace benchsieve::exchange
