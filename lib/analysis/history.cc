#include "analysis/history.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>
#include <tuple>

#include "analysis/machines.h"
#include "table/projector.h"

namespace benchsieve {
namespace {

using PlacedStretches = std::vector<PlacedStretch>;

void SortByPoint(PlacedStretches& stretches) {
  if (std::ranges::is_sorted(stretches, {}, &PlacedStretch::point)) return;
  std::ranges::stable_sort(stretches, {}, &PlacedStretch::point);
}

void MoveInto(PlacedStretches& from, PlacedStretches& to) {
  if (to.empty()) return to.swap(from);
  to.insert(to.end(), from.begin(), from.end());
  from.clear();
}

bool ShareAPoint(const PlacedStretches& a, const PlacedStretches& b) {
  return std::ranges::any_of(a, [&](const PlacedStretch& placed) {
    return std::ranges::binary_search(b, placed.point, {}, &PlacedStretch::point);
  });
}

class HistoryMatcher {
 public:
  HistoryMatcher(const SampleStore& store, const HistoryAxis& axis, const AnalysisOptions& options)
      : store_(store),
        catalog_(store.catalog()),
        axis_(axis),
        keys_(catalog_, options.ignored_keys),
        same_machine_(options.same_machine),
        by_name_(catalog_.names.size()),
        names_(catalog_.names.size()),
        packages_(catalog_.configs.size()) {
    for (NameId name = 0; name < names_.size(); ++name) names_[name] = catalog_.names[name];
    history_.cores.resize(names_.size());
    for (size_t input = 0; input < store.inputs().size(); ++input) {
      for (const Stretch& stretch : store.inputs()[input].stretches) {
        if (const std::optional<uint32_t> point = axis.point_of(input, stretch)) {
          by_name_[stretch.name].push_back({&stretch, *point});
        }
      }
    }
    std::ranges::for_each(by_name_, SortByPoint);
  }

  MatchedHistory Match(StringTable& names) {
    axis_.key.IsOfName() ? CutAxisFromNames(names) : FollowCoreCounts();
    FindSplittingKeys();
    SurveyPackages();
    for (NameId name = 0; name < by_name_.size(); ++name) {
      if (!by_name_[name].empty()) AddVariants(name);
    }
    return std::move(history_);
  }

 private:
  struct PointRange {
    uint32_t first = UINT32_MAX;
    uint32_t last = 0;
  };

  void CutAxisFromNames(StringTable& names) {
    const RemainingKeys remaining({.column = {{.key = axis_.key}}}, store_);
    std::map<std::string_view, NameId> firsts;
    for (NameId name = 0; name < by_name_.size(); ++name) {
      names_[name] = names[names.Intern(remaining.Reduce(names_[name]))];
      const NameId first = firsts.try_emplace(names_[name], name).first->second;
      if (first != name) MoveInto(by_name_[name], by_name_[first]);
    }
    std::ranges::for_each(by_name_, SortByPoint);
  }

  // `Sort-8` goes on as `Sort-4` where the gate would pair them between neighbouring points.
  void FollowCoreCounts() {
    std::vector<std::vector<NameId>> present(axis_.points);
    for (NameId name = 0; name < by_name_.size(); ++name) {
      for (const PlacedStretch& placed : by_name_[name]) {
        std::vector<NameId>& names = present[placed.point];
        if (names.empty() || names.back() != name) names.push_back(name);
      }
    }
    std::erase_if(present, [](const std::vector<NameId>& names) { return names.empty(); });
    std::vector<NameId> successors(by_name_.size());
    std::iota(successors.begin(), successors.end(), 0U);
    const auto latest_name_of = [&](NameId name) {
      while (successors[name] != name) name = successors[name];
      return name;
    };
    for (size_t i = 1; i < present.size(); ++i) {
      if (present[i - 1] == present[i]) continue;
      std::vector<NameId> gone, added;
      std::ranges::set_difference(present[i - 1], present[i], std::back_inserter(gone));
      std::ranges::set_difference(present[i], present[i - 1], std::back_inserter(added));
      const CoreCountChange change =
          FindCoreCountChange(catalog_, gone, added, present[i].size() - added.size());
      for (const auto& [old_name, new_name] : change.renamed) {
        const NameId from = latest_name_of(old_name);
        const NameId to = latest_name_of(new_name);
        if (from == to || ShareAPoint(by_name_[from], by_name_[to])) continue;
        history_.cores[old_name] = change.base_cores;
        history_.cores[new_name] = change.new_cores;
        successors[from] = to;
        MoveInto(by_name_[from], by_name_[to]);
        SortByPoint(by_name_[to]);
      }
    }
  }

  // Each distinct set of several configurations that one name has at one point.
  std::vector<ConfigGroup> GroupsAtPoints() const {
    std::set<ConfigGroup> groups;
    ConfigGroup group;
    for (const PlacedStretches& stretches : by_name_) {
      for (size_t i = 0; i < stretches.size(); ++i) {
        group.configs.push_back(stretches[i].stretch->config);
        if (i + 1 < stretches.size() && stretches[i + 1].point == stretches[i].point) continue;
        group.position = stretches[i].point;
        if (group.configs.size() > 1) groups.insert(group);
        group.configs.clear();
      }
    }
    return {groups.begin(), groups.end()};
  }

  void FindSplittingKeys() {
    const std::vector<ConfigGroup> groups = GroupsAtPoints();
    for (const std::string_view key : keys_.KeysIn(groups)) {
      if (key == kPackageKey || key == axis_.key.text || (same_machine_ && IsMachineKey(key)))
        continue;
      const KeyVariation variation = keys_.VariationAcrossRuns(key, groups);
      if (variation == KeyVariation::kConstant) continue;
      const bool splits = variation == KeyVariation::kPairRecurs || axis_.points == 1;
      (splits ? splitting_keys_ : paired_keys_).insert(key);
    }
  }

  // The values of `key` that one name has at a single point, beside another, where the key had held
  // still. Such a variant has had no time to recur, and must not be pooled with the old one.
  std::set<std::string_view> NewVariants(const PlacedStretches& stretches,
                                         std::string_view key) const {
    std::vector<std::set<std::string_view>> values;  // For each point of the name.
    std::map<std::string_view, size_t> points_with;
    for (size_t i = 0; i < stretches.size(); ++i) {
      if (i == 0 || stretches[i].point != stretches[i - 1].point) values.emplace_back();
      const std::string_view value = keys_.ValueOf(stretches[i].stretch->config, key);
      if (values.back().insert(value).second) ++points_with[value];
    }
    std::set<std::string_view> variants;
    for (size_t i = 1; i < values.size(); ++i) {
      if (values[i].size() < 2 || values[i - 1].size() > 1) continue;
      const bool goes_on = values[i].contains(*values[i - 1].begin());
      if (!goes_on && (i < 2 || values[i - 2] != values[i - 1])) continue;
      for (const std::string_view value : values[i]) {
        if (points_with[value] == 1) variants.insert(value);
      }
    }
    return variants;
  }

  void SurveyPackages() {
    if (axis_.key.text != kPackageKey) {
      for (ConfigId config = 0; config < packages_.size(); ++config) {
        packages_[config] = package_names_.Intern(keys_.PackageOf(config));
      }
    }
    ranges_.resize(std::max<size_t>(1, package_names_.size()));
    for (const PlacedStretches& stretches : by_name_) {
      for (const PlacedStretch& placed : stretches) {
        PointRange& span = ranges_[packages_[placed.stretch->config]];
        span = {std::min(span.first, placed.point), std::max(span.last, placed.point)};
      }
    }
    std::vector<uint32_t> all(ranges_.size());
    std::iota(all.begin(), all.end(), 0U);
    std::erase_if(all, [&](uint32_t package) { return ranges_[package].first == UINT32_MAX; });
    has_many_packages_ = Overlap(all);
  }

  // False if each of the packages is gone for good before the next appears.
  bool Overlap(std::vector<uint32_t> packages) const {
    std::ranges::sort(packages, {}, [&](uint32_t package) { return ranges_[package].first; });
    return std::ranges::adjacent_find(packages, [&](uint32_t a, uint32_t b) {
             return ranges_[a].last >= ranges_[b].first;
           }) != packages.end();
  }

  // Configurations with the same values of the splitting keys get the same number.
  uint32_t VariantOf(ConfigId config) {
    variants_.resize(catalog_.configs.size());
    if (!variants_[config]) {
      KeyValues values;
      for (const std::string_view key : splitting_keys_) {
        const std::string_view value = keys_.ValueOf(config, key);
        if (!value.empty()) values.emplace_back(key, value);
      }
      const auto [entry, is_new] = variant_ids_.try_emplace(values, variant_keys_.size());
      if (is_new) variant_keys_.push_back(values);
      variants_[config] = entry->second;
    }
    return *variants_[config];
  }

  void AddVariants(NameId name) {
    const PlacedStretches stretches = std::move(by_name_[name]);
    std::set<uint32_t> packages;
    for (const PlacedStretch& placed : stretches)
      packages.insert(packages_[placed.stretch->config]);
    const bool splits_by_package = Overlap({packages.begin(), packages.end()});
    const size_t first = history_.benchmarks.size();
    std::map<std::string_view, std::set<std::string_view>> new_variants;
    for (const std::string_view key : paired_keys_) new_variants[key] = NewVariants(stretches, key);
    std::map<std::tuple<uint32_t, uint32_t, KeyValues>, size_t> indexes;
    for (const PlacedStretch& placed : stretches) {
      const ConfigId config = placed.stretch->config;
      KeyValues new_values;
      for (const auto& [key, values] : new_variants) {
        const std::string_view value = keys_.ValueOf(config, key);
        if (values.contains(value)) new_values.emplace_back(key, value);
      }
      const auto [entry, is_new] = indexes.try_emplace(
          {splits_by_package ? packages_[config] : 0, VariantOf(config), new_values},
          history_.benchmarks.size());
      if (is_new) {
        KeyValues keys = variant_keys_[VariantOf(config)];
        keys.insert(keys.end(), new_values.begin(), new_values.end());
        history_.benchmarks.push_back({{names_[name], std::move(keys)}});
      }
      history_.benchmarks[entry->second].stretches.push_back(placed);
    }
    for (BenchmarkHistory& benchmark : std::span(history_.benchmarks).subspan(first)) {
      const Stretch& last = *benchmark.stretches.back().stretch;
      if (!history_.cores[last.name].empty()) benchmark.id.name = names_[last.name];
      if (!has_many_packages_ || package_names_[packages_[last.config]].empty()) continue;
      benchmark.id.keys.emplace(benchmark.id.keys.begin(), kPackageKey,
                                keys_.PackageOf(last.config));
    }
  }

  const SampleStore& store_;
  const Catalog& catalog_;
  const HistoryAxis& axis_;
  const SeriesKeys keys_;
  const bool same_machine_;
  std::vector<PlacedStretches> by_name_;
  std::vector<std::string_view> names_;
  MatchedHistory history_;

  std::set<std::string_view> splitting_keys_;
  std::set<std::string_view> paired_keys_;  // The others that have had two values at one point.
  std::vector<std::optional<uint32_t>> variants_;  // By configuration.
  std::map<KeyValues, uint32_t> variant_ids_;
  std::vector<KeyValues> variant_keys_;

  StringTable package_names_;
  std::vector<uint32_t> packages_;  // By configuration.
  std::vector<PointRange> ranges_;  // By package.
  bool has_many_packages_ = false;
};

}  // namespace

MatchedHistory MatchHistory(const SampleStore& store, const HistoryAxis& axis,
                            const AnalysisOptions& options, StringTable& names) {
  return HistoryMatcher(store, axis, options).Match(names);
}

}  // namespace benchsieve
