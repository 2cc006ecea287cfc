#include "trend/machine_splitter.h"

#include <set>

#include "text/strings.h"

namespace benchsieve::trend {
namespace {

constexpr size_t kCores = std::size(kMachineKeys);  // The trait after those keys.

}  // namespace

MachineSplitter::MachineSplitter(const Catalog& catalog, std::span<const std::string_view> cores,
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

uint32_t MachineSplitter::IdOf(const Traits& traits) {
  const auto [entry, is_new] = ids_.try_emplace(traits, traits_.size());
  if (is_new) traits_.push_back(traits);
  return entry->second;
}

// A result that lacks a machine key takes it from the results before it, or else from those after.
void MachineSplitter::Identify(std::vector<Observation>& observations) {
  Traits known;
  uint32_t id = 0;
  const auto learn = [&](const Observation& observation) {
    Traits said = traits_[by_config_[observation.config]];
    said[kCores] = cores_[observation.name];
    for (size_t i = 0; i < said.size(); ++i) known[i] = said[i].empty() ? known[i] : said[i];
    id = IdOf(known);
  };
  const auto says_the_same = [&](size_t a, size_t b) {
    return by_config_[observations[a].config] == by_config_[observations[b].config] &&
           observations[a].name == observations[b].name;
  };
  for (size_t i = observations.size(); i-- > 0;) {
    if (i + 1 == observations.size() || !says_the_same(i, i + 1)) learn(observations[i]);
  }
  for (size_t i = 0; i < observations.size(); ++i) {
    if (i > 0 && !says_the_same(i - 1, i)) learn(observations[i]);
    observations[i].machine = id;
  }
}

void MachineSplitter::AddByMachine(const Series& series, std::vector<Series>& all) const {
  std::map<uint32_t, std::vector<Observation>> parts;
  for (const Observation& observation : series.observations)
    parts[observation.machine].push_back(observation);
  std::array<bool, kCores + 1> varies = {};
  for (const auto& [machine, observations] : parts) {
    for (size_t i = 0; i < varies.size(); ++i) {
      varies[i] |= traits_[machine][i] != traits_[parts.begin()->first][i];
    }
  }
  for (auto& [machine, observations] : parts) {
    Series& part = all.emplace_back(series);
    part.observations = std::move(observations);
    part.observations.shrink_to_fit();
    for (size_t i = 0; i < varies.size(); ++i) {
      if (!varies[i]) continue;
      part.benchmark.keys.emplace_back(i == kCores ? kCoresKey : kMachineKeys[i],
                                       traits_[machine][i]);
    }
  }
}

void MachineSplitter::Add(Series series, std::vector<Series>& all) {
  Identify(series.observations);
  std::set<uint32_t> seen = {series.observations[0].machine};
  size_t returns = 0;
  for (size_t i = 1; i < series.observations.size(); ++i) {
    const uint32_t machine = series.observations[i].machine;
    if (machine != series.observations[i - 1].machine) returns += !seen.insert(machine).second;
  }
  // A single return to an earlier machine means that another one only stood in for a while.
  if (returns > 1) return AddByMachine(series, all);
  all.push_back(std::move(series));
}

}  // namespace benchsieve::trend
