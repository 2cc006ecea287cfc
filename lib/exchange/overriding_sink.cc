#include "exchange/overriding_sink.h"

#include <algorithm>

namespace benchsieve::exchange {

void OverridingSink::OnUnitProperty(const UnitProperty& property) {
  next_.OnUnitProperty(Overridden(property));
}

void OverridingSink::OnResult(const Result& result) { next_.OnResult(Overridden(result)); }

void OverridingSink::OnFailure(const Failure& failure) { next_.OnFailure(Overridden(failure)); }

ConfigId OverridingSink::OverriddenConfig(ConfigId config) {
  if (config >= overridden_.size()) overridden_.resize(config + 1);
  std::optional<ConfigId>& known = overridden_[config];
  if (known) return *known;
  const std::span<const Setting> own = catalog_.configs[config];
  std::vector<Setting> settings(own.begin(), own.end());
  for (const Setting setting : overrides_) {
    const auto found = std::ranges::find(settings, setting.key, &Setting::key);
    (found != settings.end() ? *found : settings.emplace_back()) = setting;
  }
  std::erase_if(settings,
                [this](Setting setting) { return catalog_.texts[setting.value].empty(); });
  return known.emplace(catalog_.configs.Intern(settings));
}

}  // namespace benchsieve::exchange
