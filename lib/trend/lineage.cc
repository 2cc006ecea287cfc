#include "trend/lineage.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>
#include <tuple>

#include "gate/core_count.h"
#include "record/known_keys.h"
#include "table/projector.h"
#include "text/strings.h"
#include "trend/machines.h"

namespace benchsieve::trend {
namespace {

using Stretches = std::vector<PlacedStretch>;

void SortByPoint(Stretches& stretches) {
  if (std::ranges::is_sorted(stretches, {}, &PlacedStretch::point)) return;
  std::ranges::stable_sort(stretches, {}, &PlacedStretch::point);
}

void MoveInto(Stretches& from, Stretches& to) {
  if (to.empty()) return to.swap(from);
  to.insert(to.end(), from.begin(), from.end());
  from.clear();
}

bool ShareAPoint(const Stretches& a, const Stretches& b) {
  return std::ranges::any_of(a, [&](const PlacedStretch& placed) {
    return std::ranges::binary_search(b, placed.point, {}, &PlacedStretch::point);
  });
}

class Genealogist {
 public:
  Genealogist(const SampleStore& store, const Timeline& timeline, const Options& options)
      : store_(store),
        catalog_(store.catalog()),
        timeline_(timeline),
        options_(options),
        by_name_(catalog_.names.size()),
        names_(catalog_.names.size()),
        packages_(catalog_.configs.size()) {
    for (NameId name = 0; name < names_.size(); ++name) names_[name] = catalog_.names[name];
    lineages_.cores.resize(names_.size());
    for (size_t input = 0; input < store.inputs().size(); ++input) {
      for (const Stretch& stretch : store.inputs()[input].stretches) {
        if (const std::optional<uint32_t> point = timeline.PointOf(input, stretch)) {
          by_name_[stretch.name].push_back({&stretch, *point});
        }
      }
    }
    std::ranges::for_each(by_name_, SortByPoint);
  }

  Lineages Trace(StringTable& names) {
    timeline_.key().IsOfName() ? CutAxisFromNames(names) : FollowCoreCounts();
    FindTellingKeys();
    SurveyPackages();
    for (NameId name = 0; name < by_name_.size(); ++name) {
      if (!by_name_[name].empty()) AddVariants(name);
    }
    return std::move(lineages_);
  }

 private:
  struct Span {
    uint32_t first = UINT32_MAX;
    uint32_t last = 0;
  };

  void CutAxisFromNames(StringTable& names) {
    const Unnamed unnamed({.column = {{.key = timeline_.key()}}}, store_);
    std::map<std::string_view, NameId> firsts;
    for (NameId name = 0; name < by_name_.size(); ++name) {
      names_[name] = names[names.Intern(unnamed.Reduce(names_[name]))];
      const NameId first = firsts.try_emplace(names_[name], name).first->second;
      if (first != name) MoveInto(by_name_[name], by_name_[first]);
    }
    std::ranges::for_each(by_name_, SortByPoint);
  }

  // `Sort-8` goes on as `Sort-4` where the gate would pair them between neighbouring points.
  void FollowCoreCounts() {
    std::vector<std::vector<NameId>> present(timeline_.points().size());
    for (NameId name = 0; name < by_name_.size(); ++name) {
      for (const PlacedStretch& placed : by_name_[name]) {
        std::vector<NameId>& names = present[placed.point];
        if (names.empty() || names.back() != name) names.push_back(name);
      }
    }
    std::erase_if(present, [](const std::vector<NameId>& names) { return names.empty(); });
    std::vector<NameId> heirs(by_name_.size());
    std::iota(heirs.begin(), heirs.end(), 0U);
    const auto heir_of = [&](NameId name) {
      while (heirs[name] != name) name = heirs[name];
      return name;
    };
    for (size_t i = 1; i < present.size(); ++i) {
      if (present[i - 1] == present[i]) continue;
      std::vector<NameId> gone, added;
      std::ranges::set_difference(present[i - 1], present[i], std::back_inserter(gone));
      std::ranges::set_difference(present[i], present[i - 1], std::back_inserter(added));
      const CoreCountChange change =
          FindCoreCountChange(catalog_, gone, added, present[i].size() - added.size());
      for (const auto& [old_name, new_name] : change.twins) {
        const NameId from = heir_of(old_name);
        const NameId to = heir_of(new_name);
        if (from == to || ShareAPoint(by_name_[from], by_name_[to])) continue;
        lineages_.cores[old_name] = change.base_cores;
        lineages_.cores[new_name] = change.new_cores;
        heirs[from] = to;
        MoveInto(by_name_[from], by_name_[to]);
        SortByPoint(by_name_[to]);
      }
    }
  }

  bool MaySplit(std::string_view key) const {
    return key != "pkg" && key != timeline_.key().text && !IsRunKey(key) &&
           std::ranges::count(options_.ignored_keys, key) == 0 &&
           !(options_.same_machine && IsMachineKey(key));
  }

  // Each set of configurations that one name has at one point, with that point.
  std::set<std::pair<std::vector<ConfigId>, uint32_t>> Companies() const {
    std::set<std::pair<std::vector<ConfigId>, uint32_t>> companies;
    std::pair<std::vector<ConfigId>, uint32_t> company;
    for (const Stretches& stretches : by_name_) {
      for (size_t i = 0; i < stretches.size(); ++i) {
        company.first.push_back(stretches[i].stretch->config);
        if (i + 1 < stretches.size() && stretches[i + 1].point == stretches[i].point) continue;
        company.second = stretches[i].point;
        if (company.first.size() > 1) companies.insert(company);
        company.first.clear();
      }
    }
    return companies;
  }

  void FindTellingKeys() {
    using Pair = std::array<std::string_view, 3>;  // A key and two of its values.
    std::map<Pair, uint32_t> first_points;
    for (const auto& [configs, point] : Companies()) {
      // What changes from round to round, as a seed does, tells no benchmarks apart.
      std::map<std::pair<std::string_view, std::string_view>, std::vector<ConfigId>> groups;
      for (const ConfigId config : configs) {
        groups[{catalog_.ConfigValue(config, "pkg"), RoundOf(config)}].push_back(config);
      }
      for (const auto& [round, group] : groups) {
        for (const Pair& pair : PairsIn(group)) {
          const bool recurs = first_points.try_emplace(pair, point).first->second != point;
          if (recurs || timeline_.points().size() == 1) telling_keys_.insert(pair[0]);
          paired_keys_.insert(pair[0]);
        }
      }
    }
    std::erase_if(paired_keys_, [&](std::string_view key) { return telling_keys_.contains(key); });
  }

  // The values of `key` that one name has at a single point, beside another, where the key had held
  // still. Such a variant has had no time to recur, and must not be pooled with the old one.
  std::set<std::string_view> NewVariants(const Stretches& stretches, std::string_view key) const {
    std::vector<std::set<std::string_view>> values;  // For each point of the name.
    std::map<std::string_view, size_t> points_with;
    for (size_t i = 0; i < stretches.size(); ++i) {
      if (i == 0 || stretches[i].point != stretches[i - 1].point) values.emplace_back();
      const std::string_view value = Trim(catalog_.ConfigValue(stretches[i].stretch->config, key));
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

  std::string_view RoundOf(ConfigId config) const {
    for (const Setting setting : catalog_.configs[config]) {
      if (catalog_.IsRound(setting)) return catalog_.texts[setting.value];
    }
    return "";
  }

  std::vector<std::array<std::string_view, 3>> PairsIn(const std::vector<ConfigId>& configs) const {
    std::set<std::string_view> keys;
    for (const ConfigId config : configs) {
      for (const Setting setting : catalog_.configs[config])
        keys.insert(catalog_.texts[setting.key]);
    }
    std::vector<std::array<std::string_view, 3>> pairs;
    for (const std::string_view key : keys) {
      if (!MaySplit(key)) continue;
      std::set<std::string_view> values;
      for (const ConfigId config : configs) values.insert(Trim(catalog_.ConfigValue(config, key)));
      for (auto value = std::next(values.begin()); value != values.end(); ++value) {
        pairs.push_back({key, *std::prev(value), *value});
      }
    }
    return pairs;
  }

  void SurveyPackages() {
    if (timeline_.key().text != "pkg" && std::ranges::count(options_.ignored_keys, "pkg") == 0) {
      for (ConfigId config = 0; config < packages_.size(); ++config) {
        packages_[config] = package_names_.Intern(Trim(catalog_.ConfigValue(config, "pkg")));
      }
    }
    spans_.resize(std::max<size_t>(1, package_names_.size()));
    for (const Stretches& stretches : by_name_) {
      for (const PlacedStretch& placed : stretches) {
        Span& span = spans_[packages_[placed.stretch->config]];
        span = {std::min(span.first, placed.point), std::max(span.last, placed.point)};
      }
    }
    std::vector<uint32_t> all(spans_.size());
    std::iota(all.begin(), all.end(), 0U);
    std::erase_if(all, [&](uint32_t package) { return spans_[package].first == UINT32_MAX; });
    has_many_packages_ = Overlap(all);
  }

  // False if each of the packages is gone for good before the next appears.
  bool Overlap(std::vector<uint32_t> packages) const {
    std::ranges::sort(packages, {}, [&](uint32_t package) { return spans_[package].first; });
    return std::ranges::adjacent_find(packages, [&](uint32_t a, uint32_t b) {
             return spans_[a].last >= spans_[b].first;
           }) != packages.end();
  }

  // Configurations with the same values of the telling keys get the same number.
  uint32_t VariantOf(ConfigId config) {
    variants_.resize(catalog_.configs.size());
    if (!variants_[config]) {
      KeyValues values;
      for (const std::string_view key : telling_keys_) {
        const std::string_view value = Trim(catalog_.ConfigValue(config, key));
        if (!value.empty()) values.emplace_back(key, value);
      }
      const auto [entry, is_new] = variant_ids_.try_emplace(values, variant_keys_.size());
      if (is_new) variant_keys_.push_back(values);
      variants_[config] = entry->second;
    }
    return *variants_[config];
  }

  void AddVariants(NameId name) {
    const Stretches stretches = std::move(by_name_[name]);
    std::set<uint32_t> packages;
    for (const PlacedStretch& placed : stretches)
      packages.insert(packages_[placed.stretch->config]);
    const bool splits_by_package = Overlap({packages.begin(), packages.end()});
    const size_t first = lineages_.all.size();
    std::map<std::string_view, std::set<std::string_view>> new_variants;
    for (const std::string_view key : paired_keys_) new_variants[key] = NewVariants(stretches, key);
    std::map<std::tuple<uint32_t, uint32_t, KeyValues>, size_t> indexes;
    for (const PlacedStretch& placed : stretches) {
      const ConfigId config = placed.stretch->config;
      KeyValues novelties;
      for (const auto& [key, values] : new_variants) {
        const std::string_view value = Trim(catalog_.ConfigValue(config, key));
        if (values.contains(value)) novelties.emplace_back(key, value);
      }
      const auto [entry, is_new] = indexes.try_emplace(
          {splits_by_package ? packages_[config] : 0, VariantOf(config), novelties},
          lineages_.all.size());
      if (is_new) {
        KeyValues keys = variant_keys_[VariantOf(config)];
        keys.insert(keys.end(), novelties.begin(), novelties.end());
        lineages_.all.push_back({{names_[name], std::move(keys)}});
      }
      lineages_.all[entry->second].stretches.push_back(placed);
    }
    for (Lineage& lineage : std::span(lineages_.all).subspan(first)) {
      const Stretch& last = *lineage.stretches.back().stretch;
      if (!lineages_.cores[last.name].empty()) lineage.id.name = names_[last.name];
      if (!has_many_packages_ || package_names_[packages_[last.config]].empty()) continue;
      lineage.id.keys.emplace(lineage.id.keys.begin(), "pkg",
                              Trim(catalog_.ConfigValue(last.config, "pkg")));
    }
  }

  const SampleStore& store_;
  const Catalog& catalog_;
  const Timeline& timeline_;
  const Options& options_;
  std::vector<Stretches> by_name_;
  std::vector<std::string_view> names_;
  Lineages lineages_;

  std::set<std::string_view> telling_keys_;
  std::set<std::string_view> paired_keys_;  // The others that have had two values at one point.
  std::vector<std::optional<uint32_t>> variants_;  // By configuration.
  std::map<KeyValues, uint32_t> variant_ids_;
  std::vector<KeyValues> variant_keys_;

  StringTable package_names_;
  std::vector<uint32_t> packages_;  // By configuration.
  std::vector<Span> spans_;         // By package.
  bool has_many_packages_ = false;
};

}  // namespace

Lineages FindLineages(const SampleStore& store, const Timeline& timeline, const Options& options,
                      StringTable& names) {
  return Genealogist(store, timeline, options).Trace(names);
}

}  // namespace benchsieve::trend
