#include "record/config_overrides.h"

#include <algorithm>

namespace benchsieve {

ConfigId ConfigOverrides::Apply(ConfigId config) {
  if (overrides_.empty()) return config;
  if (config >= overridden_.size()) overridden_.resize(config + 1);
  std::optional<ConfigId>& known = overridden_[config];
  if (known) return *known;
  const ConfigView own = catalog_.configs[config];
  std::vector<Setting> settings(own.begin(), own.end());
  for (const Setting setting : overrides_) {
    const auto found = std::ranges::find(settings, setting.key, &Setting::key);
    (found != settings.end() ? *found : settings.emplace_back()) = setting;
  }
  std::erase_if(settings,
                [this](Setting setting) { return catalog_.texts[setting.value].empty(); });
  return known.emplace(catalog_.configs.Intern(settings));
}

}  // namespace benchsieve
