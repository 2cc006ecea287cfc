#include "analysis/series_keys.h"

#include <algorithm>
#include <map>

#include "absl/container/flat_hash_map.h"
#include "text/number/parse.h"
#include "text/strings.h"

namespace benchsieve {
namespace {

bool IsClockKey(std::string_view key) {
  return key == "date" || key == "time" || key == "timestamp";
}

// `seed`, `random-seed` or `rng_seed`.
bool IsSeedKey(std::string_view key) { return key.substr(key.find_last_of("-_.") + 1) == "seed"; }

// Remembers where each thing was first seen, to tell if it is seen at another position too.
template <typename Thing>
class Sightings {
 public:
  bool Recurs(const Thing& thing, uint32_t position) {
    return first_positions_.try_emplace(thing, position).first->second != position;
  }

 private:
  absl::flat_hash_map<Thing, uint32_t> first_positions_;
};

}  // namespace

bool IsRunKey(std::string_view key) { return key == kCommitKey || IsClockKey(key); }

std::string BenchmarkId::Label() const {
  std::string label(name);
  const char* separator = " (";
  for (const auto& [key, value] : keys)
    Append(label, std::exchange(separator, ", "), key, ": ", value);
  return keys.empty() ? label : label + ')';
}

SeriesKeys::SeriesKeys(const Catalog& catalog, std::span<const std::string> ignored_keys)
    : catalog_(catalog), ignored_(ignored_keys.begin(), ignored_keys.end()) {
  for (ConfigId config = 0; config < catalog.configs.size(); ++config) {
    const ParsedNumber<int64_t> round = ParseInteger(ValueOf(config, "round"));
    rounds_.push_back(round.ok() ? std::optional(round.value) : std::nullopt);
  }
}

std::string_view SeriesKeys::ValueOf(ConfigId config, std::string_view key) const {
  return Trim(catalog_.ConfigValue(config, key));
}

std::string_view SeriesKeys::PackageOf(ConfigId config) const {
  return IsIgnored(kPackageKey) ? "" : ValueOf(config, kPackageKey);
}

std::set<std::string_view> SeriesKeys::KeysIn(std::span<const ConfigGroup> groups) const {
  std::set<std::string_view> keys;
  for (const ConfigGroup& group : groups) {
    for (const ConfigId config : group.configs) {
      for (const Setting setting : catalog_.configs[config]) {
        if (!catalog_.IsRound(setting)) keys.insert(catalog_.texts[setting.key]);
      }
    }
  }
  return keys;
}

// What changes only from round to round, as a seed does, tells no benchmarks apart.
std::vector<std::set<std::string_view>> SeriesKeys::ValuesSideBySide(
    std::string_view key, const ConfigGroup& group) const {
  const bool has_rounds = std::ranges::all_of(
      group.configs, [&](ConfigId config) { return rounds_[config].has_value(); });
  std::map<std::pair<std::string_view, std::optional<int64_t>>, std::set<std::string_view>> parts;
  for (const ConfigId config : group.configs) {
    parts[{PackageOf(config), has_rounds ? rounds_[config] : std::nullopt}].insert(
        ValueOf(config, key));
  }
  std::vector<std::set<std::string_view>> values;
  for (auto& [part, own] : parts) {
    if (own.size() > 1) values.push_back(std::move(own));
  }
  return values;
}

KeyVariation SeriesKeys::VariationOf(std::string_view key,
                                     std::span<const ConfigGroup> groups) const {
  if (IsIgnored(key)) return KeyVariation::kConstant;
  Sightings<std::string_view> values;
  Sightings<std::pair<std::string_view, std::string_view>> pairs;
  std::set<std::string_view> recurring, side_by_side;
  for (const ConfigGroup& group : groups) {
    std::set<std::string_view> own;
    for (const ConfigId config : group.configs) own.insert(ValueOf(config, key));
    for (const std::string_view value : own) {
      if (values.Recurs(value, group.position)) recurring.insert(value);
    }
    if (own.size() < 2) continue;
    for (const std::set<std::string_view>& together : ValuesSideBySide(key, group)) {
      side_by_side.insert(together.begin(), together.end());
      for (auto value = std::next(together.begin()); value != together.end(); ++value) {
        if (pairs.Recurs({*std::prev(value), *value}, group.position))
          return KeyVariation::kPairRecurs;
      }
    }
  }
  if (side_by_side.empty()) return KeyVariation::kConstant;
  const auto recurs = [&](std::string_view value) { return recurring.contains(value); };
  return std::ranges::any_of(side_by_side, recurs) ? KeyVariation::kValueRecurs
                                                   : KeyVariation::kUnrepeated;
}

std::set<std::string_view> SeriesKeys::KeysThatSplitSweep(
    std::span<const ConfigGroup> sizes) const {
  // With a single size, no value has the chance to come back.
  const auto enough = sizes.size() == 1 ? KeyVariation::kUnrepeated : KeyVariation::kValueRecurs;
  std::set<std::string_view> keys = KeysIn(sizes);
  std::erase_if(keys, [&](std::string_view key) {
    return IsClockKey(key) || IsSeedKey(key) || VariationOf(key, sizes) < enough;
  });
  return keys;
}

}  // namespace benchsieve
