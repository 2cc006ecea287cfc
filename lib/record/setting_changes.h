// Finds the configuration lines that a writer needs to get from one configuration to the next.
#pragma once

#include <string_view>
#include <vector>

#include "record/catalog.h"

namespace benchsieve {

struct SettingChange {
  std::string_view key;
  std::string_view value;  // Empty to remove the key.
};

// Makes `written` equal to `config`, and returns the
// steps: first for the keys that it had, in the order in which it got them, then for the new ones.
std::vector<SettingChange> ChangeSettings(const Catalog& catalog, ConfigId config,
                                          std::vector<Setting>& written);

}  // namespace benchsieve
