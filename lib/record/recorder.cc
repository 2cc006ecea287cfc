#include "record/recorder.h"

#include "text/strings.h"

namespace benchsieve {

Recorder::Recorder(Input input, Catalog& catalog, Sink& sink, Warnings& warnings)
    : input_(std::move(input)),
      catalog_(catalog),
      sink_(sink),
      warnings_(warnings),
      origins_(catalog.origins[input_.path]),
      earlier_properties_(catalog.units.properties().size()) {
  warnings_.Release();  // Earlier ones must survive a restart.
  sink_.BeginInput(input_);
}

void Recorder::SetConfig(std::string_view key, std::string_view value, int64_t line) {
  const TextId key_id = catalog_.texts.Intern(key);
  if (value.empty()) return RemoveConfig(key_id);
  const auto [entry, is_new] = setting_indexes_.try_emplace(key_id, settings_.size());
  // Every run of `go test` repeats its header.
  if (!is_new && catalog_.texts[settings_[entry->second].value] == value) return;
  config_.reset();
  last_setting_line_ = line;
  if (is_new) settings_.emplace_back();
  settings_[entry->second] = {key_id, catalog_.texts.Intern(value)};
  if (line > 0) origins_.lines.try_emplace(settings_[entry->second], line);
}

// Each new configuration is looked at whole, so a new key before every result takes quadratic time.
ConfigId Recorder::InternConfig() {
  constexpr size_t kLargeConfig = 1000;
  constexpr size_t kMaxKeysInLargeConfigs = 100'000;
  if (!status_.ok()) return catalog_.configs.Intern({});
  const size_t known = catalog_.configs.size();
  const ConfigId config = catalog_.configs.Intern(settings_);
  if (config < known || settings_.size() <= kLargeConfig) return config;
  keys_in_large_configs_ += settings_.size();
  if (keys_in_large_configs_ > kMaxKeysInLargeConfigs) {
    const std::string cause = absl::StrFormat(
        "configurations of over %d keys hold more than the limit of %d in all; every line "
        "\"word: text\" sets a key, so leave out those that are only a log",
        kLargeConfig, kMaxKeysInLargeConfigs);
    status_ = Error("%s", Diagnostic{input_.path, last_setting_line_, cause}.ToString());
  }
  return config;
}

// The last key takes the place of the removed one. benchstat does so, and it shows in the order of
// a table's heading.
void Recorder::RemoveConfig(TextId key) {
  const auto found = setting_indexes_.find(key);
  if (found == setting_indexes_.end()) return;
  config_.reset();
  const size_t index = found->second;
  settings_[index] = settings_.back();
  setting_indexes_[settings_[index].key] = index;
  settings_.pop_back();
  setting_indexes_.erase(key);
}

void Recorder::AddResult(std::string_view name, int64_t iterations,
                         std::span<const NamedValue> values, int64_t line) {
  measurements_.clear();
  for (const auto& [unit, value] : values) {
    measurements_.push_back({catalog_.units.Intern(unit), value});
  }
  AddResult(catalog_.names.Intern(name), iterations, measurements_, line);
}

void Recorder::SetUnitProperty(std::string_view unit, std::string_view key, std::string_view value,
                               int64_t line) {
  ++counts_.unit_properties;
  const UnitId id = catalog_.units.Intern(unit);
  const UnitProperty* earlier = catalog_.units.FindProperty(id, key);
  if (earlier == nullptr) {
    if (key == "better" && value != "lower" && value != "higher") {
      Warn(line, Concat("better=", value, " gives ", unit, " no direction; write lower or higher"));
    }
    catalog_.units.AddProperty({id, std::string(key), std::string(value), CurrentConfig()});
    sink_.OnUnitProperty(catalog_.units.properties().back());
  } else if (earlier->value != value) {
    Warn(line, Concat("metadata ", key, " of unit ", unit, " already set to ", earlier->value));
  }
}

void Recorder::AddFailure(std::string_view name, std::string_view text, int64_t line) {
  ++counts_.failures;
  const bool text_has_name = text.find(name) != std::string_view::npos;
  Warn(line, Concat(text_has_name ? "the run" : name, " failed: ", Quoted(text)));
  sink_.OnFailure({std::string(name), std::string(text), CurrentConfig(), line});
}

void Recorder::Warn(int64_t line, std::string message) {
  warnings_.Add({input_.path, line, std::move(message)});
}

void Recorder::Restart() {
  sink_.RestartInput();
  warnings_.Discard();
  catalog_.units.TruncateProperties(earlier_properties_);
  origins_ = {};
  settings_.clear();
  setting_indexes_.clear();
  config_.reset();
  counts_ = {};
  last_setting_line_ = 0;
}

absl::Status Recorder::Finish() {
  RETURN_IF_ERROR(status_);
  warnings_.Release();
  sink_.EndInput();
  return absl::OkStatus();
}

}  // namespace benchsieve
