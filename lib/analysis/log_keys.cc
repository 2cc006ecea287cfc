#include "analysis/log_keys.h"

#include <algorithm>
#include <map>
#include <optional>

#include "absl/container/flat_hash_set.h"
#include "text/strings.h"

namespace benchsieve {
namespace {

bool IsLogWord(std::string_view key) {
  constexpr std::string_view kWords[] = {"panic", "fatal",  "error",   "warning",  "warn", "info",
                                         "debug", "signal", "testing", "coverage", "make"};
  if (std::ranges::count(kWords, key) > 0) return true;
  return ConsumePrefix(key, "make[") && key.ends_with(']') &&
         IsDigits(key.substr(0, key.size() - 1));
}

class LogKeyDropper {
 public:
  LogKeyDropper(SampleStore& store, Catalog& catalog) : store_(store), catalog_(catalog) {
    for (const auto& [path, origins] : catalog.origins) {
      logged_.insert(origins.logged.begin(), origins.logged.end());
    }
    for (const InputSamples& input : store.inputs()) {
      configs_.push_back(ConfigsOf(input));
      for (const ConfigId config : configs_.back()) Survey(input.input, config);
    }
  }

  void DropVaryingLogKeys(std::span<const std::string> named, Warnings& warnings) {
    for (const TextId key : log_key_order_) {
      const LogKey& seen = log_keys_[key];
      const std::string_view name = catalog_.texts[key];
      const bool is_constant = !seen.varies && seen.configs == config_count_;
      if (is_constant || std::ranges::count(named, name) > 0) continue;
      dropped_.insert(key);
      warnings.Add(AtSetting(
          catalog_, *seen.input, seen.first,
          Concat(Quoted(Concat(name, ": ", catalog_.texts[seen.first.value])),
                 " looks like a log line, and is not taken as configuration; a flag that names ",
                 name, " makes it a key")));
    }
  }

  void Apply() {
    if (dropped_.empty() && !respelled_) return;
    for (size_t input = 0; input < configs_.size(); ++input) {
      absl::flat_hash_map<ConfigId, ConfigId> replacements;
      const std::map<int64_t, Setting> versions = GoVersionsOf(store_.inputs()[input].input);
      for (const ConfigId config : configs_[input]) {
        replacements[config] = WithoutLogKeys(config, store_.inputs()[input].input, versions);
      }
      store_.ReplaceConfigs(input, replacements);
    }
  }

 private:
  struct LogKey {
    const Input* input = nullptr;  // That has the first.
    Setting first;
    size_t configs = 0;  // How many have the key.
    bool varies = false;
  };

  bool IsGoDownloading(Setting setting) const {
    return catalog_.texts[setting.key] == "go" &&
           catalog_.texts[setting.value].starts_with("downloading ");
  }

  bool IsLogLike(Setting setting) const {
    return logged_.contains(setting.key) || IsLogWord(catalog_.texts[setting.key]) ||
           IsGoDownloading(setting);
  }

  void Survey(const Input& input, ConfigId config) {
    ++config_count_;
    for (const Setting written : catalog_.configs[config]) {
      const Setting setting = FirstSpelling(written);
      respelled_ |= setting != written;
      if (!IsLogLike(setting)) continue;
      const auto [entry, is_new] = log_keys_.try_emplace(setting.key, LogKey{&input, setting});
      if (is_new) log_key_order_.push_back(setting.key);
      ++entry->second.configs;
      entry->second.varies |= entry->second.first != setting;
    }
  }

  Setting FirstSpelling(Setting setting) {
    const std::string_view value = TrimRight(catalog_.texts[setting.value]);
    return spellings_.try_emplace({setting.key, value}, setting).first->second;
  }

  // The settings such as `go: 1.22`, by line. They are real, and hold again once a later
  // `go: downloading` is dropped.
  std::map<int64_t, Setting> GoVersionsOf(const Input& input) const {
    std::map<int64_t, Setting> versions;
    for (const auto& [setting, line] : catalog_.origins[input.path].lines) {
      if (catalog_.texts[setting.key] == "go" && !IsLogLike(setting)) versions[line] = setting;
    }
    return versions;
  }

  ConfigId WithoutLogKeys(ConfigId config, const Input& input,
                          const std::map<int64_t, Setting>& versions) {
    std::vector<Setting> settings;
    for (const Setting setting : catalog_.configs[config]) {
      if (!dropped_.contains(setting.key) || !IsLogLike(setting)) {
        settings.push_back(FirstSpelling(setting));
      } else if (IsGoDownloading(setting)) {
        const auto after = versions.lower_bound(AtSetting(catalog_, input, setting, "").line);
        if (after != versions.begin()) settings.push_back(FirstSpelling(std::prev(after)->second));
      }
    }
    return catalog_.configs.Intern(settings);
  }

  SampleStore& store_;
  Catalog& catalog_;
  std::vector<std::vector<ConfigId>> configs_;  // By input.
  size_t config_count_ = 0;
  absl::flat_hash_set<TextId> logged_, dropped_;
  absl::flat_hash_map<TextId, LogKey> log_keys_;
  std::vector<TextId> log_key_order_;
  absl::flat_hash_map<std::pair<TextId, std::string_view>, Setting> spellings_;
  bool respelled_ = false;
};

}  // namespace

void DropLogKeys(SampleStore& store, Catalog& catalog, std::span<const std::string> named,
                 Warnings& warnings) {
  LogKeyDropper dropper(store, catalog);
  dropper.DropVaryingLogKeys(named, warnings);
  dropper.Apply();
}

std::vector<ConfigId> ConfigsOf(const InputSamples& input) {
  std::vector<ConfigId> configs;
  absl::flat_hash_set<ConfigId> seen;
  std::optional<ConfigId> last;
  for (const Stretch& stretch : input.stretches) {
    if (stretch.config == last) continue;
    last = stretch.config;
    if (seen.insert(stretch.config).second) configs.push_back(stretch.config);
  }
  return configs;
}

Diagnostic AtSetting(const Catalog& catalog, const Input& input, Setting setting,
                     std::string message) {
  Diagnostic diagnostic = {.path = input.path, .message = std::move(message)};
  if (const auto origins = catalog.origins.find(input.path); origins != catalog.origins.end()) {
    const auto found = origins->second.lines.find(setting);
    if (found != origins->second.lines.end()) diagnostic.line = found->second;
  }
  return diagnostic;
}

}  // namespace benchsieve
