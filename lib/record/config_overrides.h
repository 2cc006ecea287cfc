// Puts some settings over those of any configuration, as `--set` does.
#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "record/catalog.h"

namespace benchsieve {

// The catalog must outlive it.
class ConfigOverrides {
 public:
  // A setting with an empty value removes its key.
  ConfigOverrides(std::vector<Setting> overrides, Catalog& catalog)
      : overrides_(std::move(overrides)), catalog_(catalog) {}

  ConfigId Apply(ConfigId config);

 private:
  std::vector<Setting> overrides_;
  Catalog& catalog_;
  std::vector<std::optional<ConfigId>> overridden_;  // By configuration.
};

}  // namespace benchsieve
