#include "query/mistyped_keys.h"

#include <algorithm>
#include <set>

#include "query/key.h"
#include "record/name.h"
#include "text/strings.h"

namespace benchsieve {
namespace {

bool AnyResultHas(const Key& key, const Catalog& catalog) {
  if (key.kind == Key::Kind::kSetting) {
    for (ConfigId config = 0; config < catalog.configs.size(); ++config) {
      if (!catalog.ConfigValue(config, key.text).empty()) return true;
    }
    return false;
  }
  if (key.kind != Key::Kind::kNamePiece || key.text.substr(1) == kGomaxprocs) return true;
  for (NameId name = 0; name < catalog.names.size(); ++name) {
    if (!key.ValueIn(catalog.names[name]).empty()) return true;
  }
  return false;
}

std::set<std::string> KeysIn(const Catalog& catalog) {
  std::set<std::string> keys = {".config", ".file", ".fullname",
                                ".name",   ".unit", Concat("/", kGomaxprocs)};
  for (ConfigId config = 0; config < catalog.configs.size(); ++config) {
    for (const Setting setting : catalog.configs[config]) keys.emplace(catalog.texts[setting.key]);
  }
  for (NameId name = 0; name < catalog.names.size(); ++name) {
    for (const std::string_view piece : SplitName(catalog.names[name]).pieces) {
      const size_t equals = piece.find('=');
      if (equals != std::string_view::npos) keys.insert(Concat("/", piece.substr(0, equals)));
    }
  }
  return keys;
}

}  // namespace

void HintAtMistypedKeys(std::span<const std::string> keys, const Catalog& catalog,
                        Warnings& warnings) {
  std::set<std::string> absent(keys.begin(), keys.end());
  std::erase_if(absent, [&](const std::string& key) { return AnyResultHas(Key(key), catalog); });
  if (absent.empty()) return;
  const std::set<std::string> present = KeysIn(catalog);
  std::vector<std::string_view> candidates(present.begin(), present.end());
  // A user who names both `a1` and `a2` has not mistyped one for the other.
  std::erase_if(candidates,
                [&](std::string_view key) { return std::ranges::count(keys, key) > 0; });
  for (const std::string& key : absent) {
    const std::string hint = DidYouMean(key, candidates);
    if (!hint.empty()) warnings.Add({.message = Concat("no result has the key ", key, hint)});
  }
}

}  // namespace benchsieve
