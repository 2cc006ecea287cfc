#include "record/catalog.h"

#include "text/number/parse.h"
#include "text/strings.h"

namespace benchsieve {

std::string_view Catalog::ConfigValue(ConfigId config, std::string_view key) const {
  for (const Setting& setting : configs[config]) {
    if (texts[setting.key] == key) return texts[setting.value];
  }
  return {};
}

bool Catalog::IsRound(Setting setting) const {
  return texts[setting.key] == "round" && ParseInteger(Trim(texts[setting.value])).ok();
}

}  // namespace benchsieve
