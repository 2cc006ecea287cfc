#include "gate/variants.h"

#include <algorithm>

#include "record/known_keys.h"
#include "text/strings.h"

namespace benchsieve {
namespace {

constexpr std::string_view kPackage = "pkg";

bool Overlap(const std::set<std::string_view>& a, const std::set<std::string_view>& b) {
  return std::ranges::any_of(a, [&](std::string_view value) { return b.contains(value); });
}

}  // namespace

VariantSplitter::VariantSplitter(const Catalog& catalog, const Sided<std::vector<ConfigId>>& all,
                                 std::span<const std::string> ignored_keys)
    : catalog_(catalog), never_split_(ignored_keys.begin(), ignored_keys.end()) {
  never_split_.insert(std::begin(kRunKeys), std::end(kRunKeys));
  const Values packages = ValuesOf({.configs = all}, kPackage);
  packages_meet_ = Overlap(packages[kBase], packages[kNew]);
  has_many_packages_ = packages[kBase].size() > 1 || packages[kNew].size() > 1;
}

const std::vector<Variant>& VariantSplitter::Split(const Sided<std::vector<ConfigId>>& configs) {
  const auto [entry, is_new] = known_.try_emplace(configs);
  if (is_new) SplitInto({.configs = configs}, KeysOf({.configs = configs}), entry->second);
  return entry->second;
}

VariantSplitter::Values VariantSplitter::ValuesOf(const Variant& variant,
                                                  std::string_view key) const {
  Values values;
  for (const Side side : {kBase, kNew}) {
    for (const ConfigId config : variant.configs[side]) {
      values[side].insert(Trim(catalog_.ConfigValue(config, key)));
    }
  }
  return values;
}

// `pkg` comes first, if any configuration has it.
std::vector<std::string_view> VariantSplitter::KeysOf(const Variant& variant) const {
  std::set<std::string_view> keys;
  for (const std::vector<ConfigId>& configs : variant.configs) {
    for (const ConfigId config : configs) {
      for (const Setting setting : catalog_.configs[config]) {
        if (!catalog_.IsRound(setting)) keys.insert(catalog_.texts[setting.key]);
      }
    }
  }
  std::vector<std::string_view> ordered(keys.begin(), keys.end());
  std::stable_partition(ordered.begin(), ordered.end(),
                        [](std::string_view key) { return key == kPackage; });
  return ordered;
}

// True if each round has one value, as with a seed or the time of day.
bool VariantSplitter::FollowsRounds(const Variant& variant, std::string_view key) const {
  for (const std::vector<ConfigId>& configs : variant.configs) {
    std::map<std::string_view, std::string_view> by_round;
    for (const ConfigId config : configs) {
      const std::string_view round = catalog_.ConfigValue(config, "round");
      const std::string_view value = catalog_.ConfigValue(config, key);
      if (round.empty() || by_round.try_emplace(round, value).first->second != value) return false;
    }
  }
  return true;
}

bool VariantSplitter::TellsApart(const Variant& variant, std::string_view key) const {
  if (never_split_.contains(key)) return false;
  const Values values = ValuesOf(variant, key);
  const bool varies = values[kBase].size() > 1 || values[kNew].size() > 1;
  if (key != kPackage) {
    return varies && Overlap(values[kBase], values[kNew]) &&
           (key == "round" || !FollowsRounds(variant, key));
  }
  const bool on_both_sides = !values[kBase].empty() && !values[kNew].empty();
  return varies || (packages_meet_ && on_both_sides && values[kBase] != values[kNew]);
}

// A key that does not split the whole splits no part, so each goes on with the later keys.
void VariantSplitter::SplitInto(Variant variant, std::span<const std::string_view> keys,
                                std::vector<Variant>& variants) {
  for (; !keys.empty(); keys = keys.subspan(1)) {
    const std::string_view key = keys.front();
    if (!TellsApart(variant, key)) continue;
    std::map<std::string_view, Variant> parts;
    for (const Side side : {kBase, kNew}) {
      for (const ConfigId config : variant.configs[side]) {
        parts[Trim(catalog_.ConfigValue(config, key))].configs[side].push_back(config);
      }
    }
    for (auto& [value, part] : parts) {
      part.keys = variant.keys;
      if (key != kPackage && !value.empty()) part.keys.emplace_back(key, value);
      SplitInto(std::move(part), keys.subspan(1), variants);
    }
    return;
  }
  const ConfigId any = variant.configs[variant.configs[kNew].empty() ? kBase : kNew].front();
  const std::string_view package = Trim(catalog_.ConfigValue(any, kPackage));
  if (has_many_packages_ && !package.empty()) {
    variant.keys.emplace(variant.keys.begin(), kPackage, package);
  }
  if (!variant.configs[kBase].empty() && !variant.configs[kNew].empty()) NoteDifferences(variant);
  variants.push_back(std::move(variant));
}

void VariantSplitter::NoteDifferences(Variant& variant) {
  for (const std::string_view key : KeysOf(variant)) {
    Values values = ValuesOf(variant, key);
    if (values[kBase] == values[kNew]) continue;
    for (const Side side : {kBase, kNew}) {
      differences_[key][side].insert(values[side].begin(), values[side].end());
      values[side].erase("");  // A side that does not say may be the same machine.
    }
    const bool both_say = !values[kBase].empty() && !values[kNew].empty();
    if (both_say && values[kBase] != values[kNew] && IsMachineKey(key)) {
      variant.machine_differs = true;
    }
  }
}

}  // namespace benchsieve
