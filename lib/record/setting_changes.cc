#include "record/setting_changes.h"

#include "absl/container/flat_hash_map.h"

namespace benchsieve {

std::vector<SettingChange> ChangeSettings(const Catalog& catalog, ConfigId config,
                                          std::vector<Setting>& written) {
  absl::flat_hash_map<TextId, TextId> pending;
  for (const auto& [key, value] : catalog.configs[config]) pending[key] = value;

  std::vector<SettingChange> changes;
  for (const Setting old : std::exchange(written, {})) {
    const auto kept = pending.extract(old.key);
    if (!kept.empty()) written.push_back({old.key, kept.mapped()});
    if (kept.empty() || kept.mapped() != old.value) {
      changes.push_back({catalog.texts[old.key], kept.empty() ? "" : catalog.texts[kept.mapped()]});
    }
  }
  for (const Setting setting : catalog.configs[config]) {
    if (!pending.contains(setting.key)) continue;
    written.push_back(setting);
    changes.push_back({catalog.texts[setting.key], catalog.texts[setting.value]});
  }
  return changes;
}

}  // namespace benchsieve
