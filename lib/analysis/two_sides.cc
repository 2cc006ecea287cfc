#include "analysis/two_sides.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>

#include "analysis/latest_commit.h"
#include "analysis/machines.h"
#include "analysis/past_runs.h"
#include "os/parallel.h"
#include "stats/summary.h"
#include "text/strings.h"

namespace benchsieve {
namespace {

using Stretches = std::vector<const Stretch*>;

void SortDistinct(std::vector<ConfigId>& configs) {
  std::ranges::sort(configs);
  configs.erase(std::unique(configs.begin(), configs.end()), configs.end());
}

class SideMatcher {
 public:
  SideMatcher(const SampleStore& store, const Sided<std::span<const InputSamples>>& sides,
              const AnalysisOptions& options)
      : store_(store),
        options_(options),
        catalog_(store.catalog()),
        keys_(catalog_, options.ignored_keys),
        by_name_(catalog_.names.size()),
        places_(catalog_.names.size()),
        targets_(catalog_.configs.size()) {
    size_t place = 0;
    for (const Side side : {kBase, kNew}) {
      for (const InputSamples& input : sides[side]) {
        for (const Stretch& stretch : input.stretches) {
          Stretches& stretches = by_name_[stretch.name][side];
          if (stretches.empty()) places_[stretch.name][side] = ++place;
          stretches.push_back(&stretch);
          std::vector<ConfigId>& configs = all_configs_[side].configs;
          if (configs.empty() || configs.back() != stretch.config)
            configs.push_back(stretch.config);
        }
      }
      if (!sides[side].empty()) labels_[side] = sides[side][0].input.label;
    }
  }

  Matching Match() {
    Matching matching;
    const Sided<CommitOrder> orders = {OrderOf(kBase), OrderOf(kNew)};
    std::vector<Stretches> whole_base;  // By name, if the base is a history to learn from.
    if (orders[kBase].commits().size() >= kLeastCommitsToLearn) {
      for (const Sided<Stretches>& stretches : by_name_) whole_base.push_back(stretches[kBase]);
    }
    for (const Side side : {kNew, kBase}) {
      const bool dropped = KeepLatestCommit(side, orders[side]);
      const bool is_meant = side == kBase && (options_.from_store || !whole_base.empty());
      if (dropped && !is_meant) matching.warnings.push_back(OnlyLatestWarning(side, orders[side]));
      SortDistinct(all_configs_[side].configs);
    }
    const CoreCountChange cores = FindCores();
    std::vector<bool> cores_differ(by_name_.size());
    for (const auto& [base_name, new_name] : cores.renamed) {
      by_name_[new_name][kBase] = std::exchange(by_name_[base_name][kBase], {});
      cores_differ[new_name] = true;
      if (!whole_base.empty() && options_.same_machine)
        whole_base[new_name] = whole_base[base_name];
      places_[new_name][kBase] = places_[base_name][kBase];
    }

    SideSplitter splitter(keys_, all_configs_);
    PastRunFinder past_finder(keys_, all_configs_, orders[kBase], options_.same_machine);
    for (NameId name = 0; name < by_name_.size(); ++name) {
      if (by_name_[name][kBase].empty() && by_name_[name][kNew].empty()) continue;
      const Sided<ConfigGroup> of_name = ConfigsOf(by_name_[name]);
      for (const BenchmarkConfigs& part : splitter.Split(of_name)) {
        const std::vector<ConfigId>& new_configs = part.sides[kNew].configs;
        past_.push_back(whole_base.empty() || new_configs.empty()
                            ? std::vector<PastRun>()
                            : past_finder.Find(whole_base[name], of_name[kNew], new_configs[0]));
        for (const auto& [side, configs] : part.sides) {
          for (const ConfigId config : configs) targets_[config][side] = matching.benchmarks.size();
        }
        matching.benchmarks.push_back(
            {.keys = part.keys,
             .machine_differs = part.machine_differs || cores_differ[name],
             .places = places_[name]});
      }
      Assign(name, matching.benchmarks.size());
    }
    ParallelFor(members_.size(), [&](Tasks& tasks) {
      while (const auto index = tasks.Next()) {
        Gather(members_[*index], matching.benchmarks[*index]);
        for (MatchedUnit& unit : matching.benchmarks[*index].units) GatherPast(past_[*index], unit);
      }
    });
    matching.base_commits = orders[kBase].commits().size();
    for (const auto& [key, values] : splitter.differences()) {
      SideDifference& difference = matching.differences.emplace_back(SideDifference{key});
      for (const Side side : {kBase, kNew}) {
        difference.values[side].assign(values[side].begin(), values[side].end());
      }
    }
    if (!cores.renamed.empty()) {
      matching.differences.push_back({kCoresKey, {{{cores.base_cores}, {cores.new_cores}}}});
    }
    return matching;
  }

 private:
  // A benchmark that the base's latest commit skipped still has a baseline, in an older commit. One
  // that the new side's latest commit lacks is gone.
  bool KeepLatestCommit(Side side, const CommitOrder& order) {
    bool dropped = false;
    for (Sided<Stretches>& stretches : by_name_) {
      dropped |= order.KeepLatest(stretches[side], side == kBase && !stretches[kNew].empty());
    }
    return dropped;
  }

  CommitOrder OrderOf(Side side) const {
    return {keys_, all_configs_[side].configs, /*ignore_dates=*/options_.from_store};
  }

  Diagnostic OnlyLatestWarning(Side side, const CommitOrder& order) const {
    return {.path = std::string(labels_[side]),
            .message = Concat("holds ", Counted(order.commits().size(), "commit"),
                              ", and only the latest, ", order.commits().back(),
                              ", is used; --ignore commit pools them")};
  }

  CoreCountChange FindCores() const {
    Sided<std::vector<NameId>> unmatched;
    size_t in_common = 0;
    for (NameId name = 0; name < by_name_.size(); ++name) {
      const bool in_base = !by_name_[name][kBase].empty();
      const bool in_new = !by_name_[name][kNew].empty();
      if (in_base && in_new) ++in_common;
      if (in_base != in_new) unmatched[in_base ? kBase : kNew].push_back(name);
    }
    return FindCoreCountChange(catalog_, unmatched[kBase], unmatched[kNew], in_common);
  }

  static Sided<ConfigGroup> ConfigsOf(const Sided<Stretches>& stretches) {
    Sided<ConfigGroup> sides = {{{kBase}, {kNew}}};
    for (auto& [side, configs] : sides) {
      for (const Stretch* stretch : stretches[side]) configs.push_back(stretch->config);
      SortDistinct(configs);
    }
    return sides;
  }

  void Assign(NameId name, size_t benchmark_count) {
    members_.resize(benchmark_count);
    for (const Side side : {kBase, kNew}) {
      for (const Stretch* stretch : std::exchange(by_name_[name][side], {})) {
        members_[targets_[stretch->config][side]][side].push_back(stretch);
      }
    }
  }

  void Gather(const Sided<Stretches>& members, MatchedBenchmark& benchmark) const {
    for (const Side side : {kBase, kNew}) {
      for (const Stretch* stretch : members[side]) {
        benchmark.name = stretch->name;
        benchmark.config = stretch->config;
        const std::span<const UnitId> units = store_.UnitsOf(*stretch);
        benchmark.units.reserve(units.size());
        for (size_t position = 0; position < units.size(); ++position) {
          SideSamples& samples = FindUnit(benchmark.units, units[position], position).sides[side];
          store_.AppendValues(*stretch, position, samples.values);
          if (const std::optional<int64_t> round = keys_.RoundOf(stretch->config)) {
            samples.rounds.insert(samples.rounds.end(), stretch->results, *round);
          }
        }
      }
    }
  }

  void GatherPast(std::span<const PastRun> runs, MatchedUnit& unit) const {
    for (const PastRun& run : runs) {
      std::vector<double> values;
      for (const Stretch* stretch : run) {
        const std::span<const UnitId> units = store_.UnitsOf(*stretch);
        for (size_t position = 0; position < units.size(); ++position) {
          if (units[position] == unit.unit) store_.AppendValues(*stretch, position, values);
        }
      }
      if (!values.empty()) unit.past.push_back(std::move(values));
    }
    if (unit.past.size() < kLeastCommitsToLearn) unit.past.clear();
  }

  static MatchedUnit& FindUnit(std::vector<MatchedUnit>& units, UnitId unit, size_t likely_index) {
    if (likely_index < units.size() && units[likely_index].unit == unit) return units[likely_index];
    const auto found = std::ranges::find(units, unit, &MatchedUnit::unit);
    return found != units.end() ? *found : units.emplace_back(MatchedUnit{unit});
  }

  const SampleStore& store_;
  const AnalysisOptions& options_;
  const Catalog& catalog_;
  const SeriesKeys keys_;
  Sided<std::string_view> labels_;
  std::vector<Sided<Stretches>> by_name_;
  std::vector<Sided<size_t>> places_;       // By name.
  std::vector<Sided<Stretches>> members_;   // By benchmark.
  std::vector<std::vector<PastRun>> past_;  // By benchmark.
  std::vector<Sided<size_t>> targets_;  // By configuration: its benchmark, for the name at hand.
  Sided<ConfigGroup> all_configs_ = {{{kBase}, {kNew}}};
};

using RoundValues = std::vector<std::pair<int64_t, double>>;

RoundValues MediansByRound(const SideSamples& samples) {
  RoundValues all(samples.values.size());
  for (size_t i = 0; i < all.size(); ++i) all[i] = {samples.rounds[i], samples.values[i]};
  std::ranges::sort(all);
  RoundValues medians;
  std::vector<double> values;
  for (size_t i = 0; i < all.size(); ++i) {
    values.push_back(all[i].second);
    if (i + 1 < all.size() && all[i + 1].first == all[i].first) continue;
    medians.emplace_back(all[i].first, Median(values));
    values.clear();
  }
  return medians;
}

// The mean of the pairs whose ratios are in the middle half. It is nearly as precise as the mean of
// all, and a disturbed pair does not move it.
Sided<double> MiddlePairs(std::vector<Sided<double>>& pairs) {
  std::ranges::sort(pairs, {},
                    [](const Sided<double>& pair) { return std::atan2(pair[kNew], pair[kBase]); });
  const size_t drop = (pairs.size() + 1) / 4;
  Sided<double> mean = {};
  // A running mean gives equal values back exactly.
  for (size_t i = drop; i + drop < pairs.size(); ++i) {
    for (const Side side : {kBase, kNew})
      mean[side] += (pairs[i][side] - mean[side]) / static_cast<double>(i - drop + 1);
  }
  return mean;
}

}  // namespace

Matching MatchSides(const SampleStore& store, const Sided<std::span<const InputSamples>>& sides,
                    const AnalysisOptions& options) {
  return SideMatcher(store, sides, options).Match();
}

Sided<std::vector<double>> ValuesByRound(const Sided<SideSamples>& sides, int64_t rounds_per_layout,
                                         bool& dropped_rounds) {
  const RoundValues base = MediansByRound(sides[kBase]);
  const RoundValues next = MediansByRound(sides[kNew]);
  Sided<std::vector<double>> common;
  std::map<int64_t, std::vector<Sided<double>>> by_layout;
  auto twin = next.begin();
  for (const auto& [round, value] : base) {
    while (twin != next.end() && twin->first < round) ++twin;
    if (twin == next.end() || twin->first != round) continue;
    common[kBase].push_back(value);
    common[kNew].push_back(twin->second);
    if (rounds_per_layout > 0)
      by_layout[round / rounds_per_layout].push_back({value, twin->second});
  }
  dropped_rounds |= common[kBase].size() < std::max(base.size(), next.size());
  if (rounds_per_layout == 0) return common;
  common = {};
  for (auto& [layout, pairs] : by_layout) {
    const Sided<double> middle = MiddlePairs(pairs);
    for (const Side side : {kBase, kNew}) common[side].push_back(middle[side]);
  }
  return common;
}

}  // namespace benchsieve
