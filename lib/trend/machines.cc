#include "trend/machines.h"

#include <algorithm>
#include <set>

#include "text/strings.h"

namespace benchsieve::trend {
namespace {

constexpr size_t kCores = std::size(kMachineKeys);  // The trait after those keys.

}  // namespace

Machines::Machines(const Catalog& catalog, std::span<const std::string_view> cores,
                   std::string_view axis)
    : cores_(cores) {
  for (ConfigId config = 0; config < catalog.configs.size(); ++config) {
    Traits traits;
    for (size_t i = 0; i < kCores; ++i) {
      if (kMachineKeys[i] != axis) traits[i] = Trim(catalog.ConfigValue(config, kMachineKeys[i]));
    }
    by_config_.push_back(IdOf(traits));
  }
}

uint32_t Machines::IdOf(const Traits& traits) {
  const auto [entry, is_new] = ids_.try_emplace(traits, traits_.size());
  if (is_new) traits_.push_back(traits);
  return entry->second;
}

// A result that does not say may be from the same machine as those before it, or else after it.
void Machines::Identify(std::vector<Reading>& readings) {
  Traits known;
  uint32_t id = 0;
  const auto learn = [&](const Reading& reading) {
    Traits said = traits_[by_config_[reading.config]];
    said[kCores] = cores_[reading.name];
    for (size_t i = 0; i < said.size(); ++i) known[i] = said[i].empty() ? known[i] : said[i];
    id = IdOf(known);
  };
  const auto says_the_same = [&](size_t a, size_t b) {
    return by_config_[readings[a].config] == by_config_[readings[b].config] &&
           readings[a].name == readings[b].name;
  };
  for (size_t i = readings.size(); i-- > 0;) {
    if (i + 1 == readings.size() || !says_the_same(i, i + 1)) learn(readings[i]);
  }
  for (size_t i = 0; i < readings.size(); ++i) {
    if (i > 0 && !says_the_same(i - 1, i)) learn(readings[i]);
    readings[i].machine = id;
  }
}

void Machines::AddByMachine(const Series& series, std::vector<Series>& all) const {
  std::map<uint32_t, std::vector<Reading>> parts;
  for (const Reading& reading : series.readings) parts[reading.machine].push_back(reading);
  std::array<bool, kCores + 1> varies = {};
  for (const auto& [machine, readings] : parts) {
    for (size_t i = 0; i < varies.size(); ++i) {
      varies[i] |= traits_[machine][i] != traits_[parts.begin()->first][i];
    }
  }
  for (auto& [machine, readings] : parts) {
    Series& part = all.emplace_back(series);
    part.readings = std::move(readings);
    part.readings.shrink_to_fit();
    for (size_t i = 0; i < varies.size(); ++i) {
      if (!varies[i]) continue;
      part.benchmark.keys.emplace_back(i == kCores ? kCoresKey : kMachineKeys[i],
                                       traits_[machine][i]);
    }
  }
}

void Machines::Add(Series series, std::vector<Series>& all) {
  Identify(series.readings);
  std::set<uint32_t> seen = {series.readings[0].machine};
  size_t returns = 0;
  for (size_t i = 1; i < series.readings.size(); ++i) {
    const uint32_t machine = series.readings[i].machine;
    if (machine != series.readings[i - 1].machine) returns += !seen.insert(machine).second;
  }
  // One return is a machine that stood in for a while.
  if (returns > 1) return AddByMachine(series, all);
  all.push_back(std::move(series));
}

}  // namespace benchsieve::trend
