#include "record/setting_changes.h"

#include "absl/container/flat_hash_map.h"

namespace benchsieve {

std::vector<SettingChange> ChangeSettings(const Catalog& catalog, ConfigId config,
                                          std::vector<Setting>& written) {
  std::vector<SettingChange> changes;
  // Mostly the keys are the same and in the same order, and only a few of them have new values.
  const ConfigView settings = catalog.configs[config];
  ConfigView::Iterator rest = settings.begin();
  auto old = written.begin();
  for (; old != written.end() && rest != settings.end() && old->key == rest->key; ++old, ++rest) {
    if (old->value == rest->value) continue;
    *old = *rest;
    changes.push_back({catalog.texts[old->key], catalog.texts[old->value]});
  }
  const std::vector<Setting> others(old, written.end());
  written.erase(old, written.end());

  absl::flat_hash_map<TextId, TextId> pending;
  for (auto setting = rest; setting != settings.end(); ++setting) {
    pending[setting->key] = setting->value;
  }
  for (const Setting other : others) {
    const auto kept = pending.extract(other.key);
    if (!kept.empty()) written.push_back({other.key, kept.mapped()});
    if (kept.empty() || kept.mapped() != other.value) {
      changes.push_back(
          {catalog.texts[other.key], kept.empty() ? "" : catalog.texts[kept.mapped()]});
    }
  }
  for (; rest != settings.end(); ++rest) {
    if (!pending.contains(rest->key)) continue;
    written.push_back(*rest);
    changes.push_back({catalog.texts[rest->key], catalog.texts[rest->value]});
  }
  return changes;
}

}  // namespace benchsieve
