#include "analysis/side_splitter.h"

#include <algorithm>

#include "analysis/machines.h"

namespace benchsieve {

SideSplitter::SideSplitter(const SeriesKeys& keys, const Sided<ConfigGroup>& all,
                           std::span<const std::string_view> job_keys)
    : keys_(keys), job_keys_(job_keys) {
  const Values packages = ValuesOf(all, kPackageKey);
  packages_meet_ = std::ranges::any_of(
      packages[kBase], [&](std::string_view package) { return packages[kNew].contains(package); });
  has_many_packages_ = packages[kBase].size() > 1 || packages[kNew].size() > 1;
}

const std::vector<BenchmarkConfigs>& SideSplitter::Split(const Sided<ConfigGroup>& sides) {
  const auto [entry, is_new] = known_.try_emplace(sides);
  if (!is_new) return entry->second;
  std::vector<std::string_view> keys = {kPackageKey};
  keys.insert(keys.end(), job_keys_.begin(), job_keys_.end());
  for (const std::string_view key : keys_.KeysIn(sides)) {
    if (key != kPackageKey && std::ranges::count(job_keys_, key) == 0) keys.push_back(key);
  }
  SplitInto({.sides = sides}, keys, entry->second);
  return entry->second;
}

SideSplitter::Values SideSplitter::ValuesOf(const Sided<ConfigGroup>& sides,
                                            std::string_view key) const {
  Values values;
  for (const auto& [side, configs] : sides) {
    for (const ConfigId config : configs) values[side].insert(keys_.ValueOf(config, key));
  }
  return values;
}

bool SideSplitter::TellsApart(const Sided<ConfigGroup>& sides, std::string_view key) const {
  if (std::ranges::count(job_keys_, key) > 0) return true;
  if (key != kPackageKey)
    return keys_.VariationAcrossRuns(key, sides) >= KeyVariation::kValueRecurs;
  if (keys_.IsIgnored(key)) return false;
  const auto [base, next] = ValuesOf(sides, key);
  return base.size() > 1 || next.size() > 1 ||
         (packages_meet_ && !base.empty() && !next.empty() && base != next);
}

// A key that does not split the whole splits no part, so each part goes on with the later keys.
void SideSplitter::SplitInto(BenchmarkConfigs whole, std::span<const std::string_view> keys,
                             std::vector<BenchmarkConfigs>& parts) {
  for (; !keys.empty(); keys = keys.subspan(1)) {
    const std::string_view key = keys.front();
    if (!TellsApart(whole.sides, key)) continue;
    std::map<std::string_view, BenchmarkConfigs> by_value;
    for (const auto& [side, configs] : whole.sides) {
      for (const ConfigId config : configs) {
        by_value[keys_.ValueOf(config, key)].sides[side].configs.push_back(config);
      }
    }
    for (auto& [value, part] : by_value) {
      part.keys = whole.keys;
      if (key != kPackageKey && !value.empty()) part.keys.emplace_back(key, value);
      SplitInto(std::move(part), keys.subspan(1), parts);
    }
    return;
  }
  const auto& [base, next] = whole.sides;
  const std::string_view package =
      keys_.ValueOf((next.configs.empty() ? base : next).configs.front(), kPackageKey);
  if (has_many_packages_ && !package.empty()) {
    whole.keys.emplace(whole.keys.begin(), kPackageKey, package);
  }
  if (!base.configs.empty() && !next.configs.empty()) NoteDifferences(whole);
  parts.push_back(std::move(whole));
}

void SideSplitter::NoteDifferences(BenchmarkConfigs& benchmark) {
  for (const std::string_view key : keys_.KeysIn(benchmark.sides)) {
    const Values values = ValuesOf(benchmark.sides, key);
    if (values[kBase] == values[kNew]) continue;
    for (const Side side : {kBase, kNew}) {
      differences_[key][side].insert(values[side].begin(), values[side].end());
    }
    benchmark.machine_differs |=
        IsMachineKey(key) && NameOtherMachines(values[kBase], values[kNew]);
  }
}

}  // namespace benchsieve
