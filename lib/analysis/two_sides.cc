#include "analysis/two_sides.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <set>

#include "analysis/job_matrix.h"
#include "analysis/latest_commit.h"
#include "analysis/machines.h"
#include "analysis/past_runs.h"
#include "os/parallel.h"
#include "record/name.h"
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
        base_inputs_(sides[kBase]),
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
    const JobMatrix jobs(keys_, orders[kBase], by_name_, all_configs_[kNew]);
    const bool is_other_job = !jobs.mismatch().empty() && !options_.same_machine;
    if (is_other_job)
      matching.warnings.push_back(
          {.path = std::string(labels_[kBase]), .message = jobs.mismatch()});
    for (const Side side : {kNew, kBase}) {
      // A benchmark that the base's latest commit skipped still has a baseline, in an older commit.
      // One that the new side's latest commit lacks is gone.
      bool dropped = false;
      for (Sided<Stretches>& results : by_name_) {
        dropped |= side == kBase ? jobs.KeepLatest(results)
                                 : orders[kNew].KeepLatest(results[kNew], /*keep_older=*/false);
      }
      const bool is_meant = side == kBase && (options_.from_store || !whole_base.empty());
      if (dropped && !is_meant) matching.warnings.push_back(OnlyLatestWarning(side, orders[side]));
      SortDistinct(all_configs_[side].configs);
    }
    const CoreCountChange cores = FindCores(orders[kBase]);
    std::vector<bool> cores_differ(by_name_.size());
    for (const auto& [base_name, new_name] : cores.renamed) {
      by_name_[new_name][kBase] = std::exchange(by_name_[base_name][kBase], {});
      cores_differ[new_name] = true;
      if (!whole_base.empty() && options_.same_machine) {
        Stretches& past = whole_base[new_name];
        past.insert(past.end(), whole_base[base_name].begin(), whole_base[base_name].end());
      }
      places_[new_name][kBase] = places_[base_name][kBase];
    }

    SideSplitter splitter(keys_, all_configs_, jobs.keys());
    PastRunFinder past_finder(keys_, all_configs_, jobs.keys(), orders[kBase],
                              options_.same_machine);
    for (NameId name = 0; name < by_name_.size(); ++name) {
      if (by_name_[name][kBase].empty() && by_name_[name][kNew].empty()) continue;
      const Sided<ConfigGroup> of_name = ConfigsOf(by_name_[name]);
      for (const BenchmarkConfigs& part : splitter.Split(of_name)) {
        const std::vector<ConfigId>& new_configs = part.sides[kNew].configs;
        past_.push_back(whole_base.empty() || new_configs.empty() || is_other_job
                            ? std::vector<PastRun>()
                            : past_finder.Find(whole_base[name], of_name[kNew], new_configs[0]));
        for (const auto& [side, configs] : part.sides) {
          for (const ConfigId config : configs) targets_[config][side] = matching.benchmarks.size();
        }
        matching.benchmarks.push_back(
            {.keys = part.keys,
             .machine_differs = part.machine_differs || cores_differ[name] || is_other_job,
             .places = places_[name]});
      }
      Assign(name, matching.benchmarks.size());
    }
    if (options_.is_one_job) DropOtherJobs();
    ParallelFor(members_.size(), [&](Tasks& tasks) {
      while (const auto index = tasks.Next()) {
        Gather(members_[*index], matching.benchmarks[*index]);
        for (MatchedUnit& unit : matching.benchmarks[*index].units) GatherPast(past_[*index], unit);
      }
    });
    std::erase_if(matching.benchmarks,
                  [](const MatchedBenchmark& benchmark) { return benchmark.units.empty(); });
    matching.base_commits = orders[kBase].commits().size();
    if (matching.base_commits > 0) matching.compared_commit = ComparedCommit(orders[kBase]);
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
  // An addition to the store is another job's if it has benchmarks of the new side, and yet all its
  // results are of another machine or setting. What only such a job has is not gone.
  void DropOtherJobs() {
    std::set<const Stretch*> met;
    std::set<std::string_view> stems;
    const auto stem_of = [&](const Stretch& result) {
      return WithoutGomaxprocs(catalog_.names[result.name]);
    };
    for (const Sided<Stretches>& members : members_) {
      if (members[kNew].empty()) continue;
      met.insert(members[kBase].begin(), members[kBase].end());
      stems.insert(stem_of(*members[kNew][0]));
    }
    std::set<const Stretch*> unmet;
    for (const Sided<Stretches>& members : members_) {
      if (members[kNew].empty()) unmet.insert(members[kBase].begin(), members[kBase].end());
    }
    // With nothing in common, the user needs to see what the base has.
    if (met.empty() || unmet.empty()) return;
    for (const InputSamples& input : base_inputs_) {
      const auto has = [&](const auto& test) { return std::ranges::any_of(input.stretches, test); };
      if (has([&](const Stretch& result) { return met.contains(&result); }) ||
          !has([&](const Stretch& result) { return stems.contains(stem_of(result)); }))
        continue;
      for (const Stretch& result : input.stretches) unmet.erase(&result);
    }
    for (Sided<Stretches>& members : members_) {
      if (!members[kNew].empty()) continue;
      std::erase_if(members[kBase], [&](const Stretch* result) { return !unmet.contains(result); });
    }
  }

  std::string_view ComparedCommit(const CommitOrder& order) const {
    size_t latest = 0;
    for (size_t i = 0; i < members_.size(); ++i) {
      if (members_[i][kNew].empty()) continue;
      const bool has_past = past_[i].size() >= kLeastCommitsToLearn;
      for (const Stretch* result : has_past ? past_[i].back() : members_[i][kBase])
        latest = std::max(latest, order.RankOf(result->config));
    }
    return latest == 0 ? "" : order.commits()[latest - 1];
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

  // Only the base's latest commit counts, since older ones may have run on any number of cores.
  CoreCountChange FindCores(const CommitOrder& base_order) const {
    Sided<std::vector<NameId>> unmatched;
    size_t in_common = 0;
    for (NameId name = 0; name < by_name_.size(); ++name) {
      const bool in_base = std::ranges::any_of(by_name_[name][kBase], [&](const Stretch* result) {
        return base_order.IsLatest(result->config);
      });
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
  std::span<const InputSamples> base_inputs_;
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
