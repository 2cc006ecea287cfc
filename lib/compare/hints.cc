#include "compare/hints.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "absl/container/flat_hash_set.h"
#include "analysis/log_keys.h"
#include "analysis/series_keys.h"
#include "record/name.h"
#include "table/projector.h"
#include "text/number/format.h"
#include "text/strings.h"

namespace benchsieve {
namespace {

using Inputs = std::vector<const InputSamples*>;

bool IsOnly(const Projection& projection, std::string_view key) {
  return projection.size() == 1 && projection[0].key.text == key;
}

// The inputs of each label that has results.
std::vector<Inputs> ColumnsOf(const SampleStore& store) {
  std::vector<Inputs> columns;
  std::map<std::string_view, size_t> indexes;
  for (const InputSamples& input : store.inputs()) {
    if (input.stretches.empty()) continue;
    const auto [entry, is_new] = indexes.try_emplace(input.input.label, columns.size());
    if (is_new) columns.emplace_back();
    columns[entry->second].push_back(&input);
  }
  return columns;
}

// Finds the keys that put a benchmark into another table than its baseline.
class KeyHinter {
 public:
  KeyHinter(const SampleStore& store, const Layout& layout, Warnings& warnings)
      : store_(store), catalog_(store.catalog()), layout_(layout), warnings_(warnings) {}

  void Hint(const std::vector<Inputs>& columns) {
    if (AllShareTheirTables(columns)) return;
    remaining_.emplace(layout_, store_);
    for (const InputSamples* input : columns[0]) {
      for (const Stretch& stretch : input->stretches) {
        const uint32_t benchmark = BenchmarkOf(stretch);
        if (!in_baseline_.insert({benchmark, PlaceOf(stretch.config).table}).second) continue;
        baseline_[benchmark].push_back({&input->input, stretch.config});
      }
    }
    for (const Inputs& column : std::span(columns).subspan(1)) {
      for (const InputSamples* input : column) {
        for (const Stretch& stretch : input->stretches) Check(input->input, stretch);
      }
    }
  }

 private:
  struct Place {
    uint32_t table;  // An index into `tables_`.
    uint32_t package;
  };
  struct Use {
    const Input* input;
    ConfigId config;
  };

  // Checks for the usual case cheaply, without looking at any name.
  bool AllShareTheirTables(const std::vector<Inputs>& columns) {
    absl::flat_hash_map<uint32_t, uint32_t> table_of_package;
    for (const Inputs& column : columns) {
      for (const InputSamples* input : column) {
        for (const ConfigId config : ConfigsOf(*input)) {
          const auto [table, package] = PlaceOf(config);
          if (table_of_package.try_emplace(package, table).first->second != table) return false;
        }
      }
    }
    return true;
  }

  Place PlaceOf(ConfigId config) {
    const auto [entry, is_new] = places_.try_emplace(config);
    if (!is_new) return entry->second;
    std::vector<Setting> settings;
    for (const Setting setting : catalog_.configs[config]) {
      if (catalog_.IsRound(setting) || layout_.Names(catalog_.texts[setting.key])) continue;
      settings.push_back(setting);
    }
    std::ranges::sort(settings, {}, &Setting::key);
    const std::string_view package =
        layout_.Names(kPackageKey) ? "" : catalog_.ConfigValue(config, kPackageKey);
    return entry->second = {tables_.Intern(settings), texts_.Intern(package)};
  }

  // Identifies a benchmark without its number of cores. That has a hint of its own, and results
  // from another machine need both hints.
  uint32_t BenchmarkOf(const Stretch& stretch) {
    const auto [entry, is_new] =
        benchmarks_.try_emplace({PlaceOf(stretch.config).package, stretch.name});
    if (is_new) {
      const std::string name = remaining_->Reduce(WithoutGomaxprocs(catalog_.names[stretch.name]));
      entry->second = texts_.Intern(Concat(std::to_string(entry->first.first), ' ', name));
    }
    return entry->second;
  }

  void Check(const Input& input, const Stretch& stretch) {
    const uint32_t benchmark = BenchmarkOf(stretch);
    const auto found = baseline_.find(benchmark);
    const std::pair place = {benchmark, PlaceOf(stretch.config).table};
    if (found == baseline_.end() || in_baseline_.contains(place) ||
        !checked_.insert(place).second) {
      return;
    }
    // A key may take a new value for every result, so the search for the nearest has an end.
    constexpr size_t kMostTried = 16;
    const Use ours = {&input, stretch.config};
    const Use& nearest = *std::ranges::min_element(
        std::span(found->second).first(std::min(found->second.size(), kMostTried)), {},
        [&](const Use& base) { return Differences(ours, base).size(); });
    for (const auto& [key, values] : Differences(ours, nearest)) {
      if (hinted_.insert(key).second) Warn(key, values, ours, nearest);
    }
  }

  // For each key, our value and the baseline's.
  using Values = std::pair<std::optional<TextId>, std::optional<TextId>>;
  std::map<TextId, Values> Differences(const Use& ours, const Use& base) {
    std::map<TextId, Values> keys;
    for (const auto& [key, value] : tables_[PlaceOf(ours.config).table]) keys[key].first = value;
    for (const auto& [key, value] : tables_[PlaceOf(base.config).table]) keys[key].second = value;
    std::erase_if(keys,
                  [](const auto& entry) { return entry.second.first == entry.second.second; });
    return keys;
  }

  void Warn(TextId key, const Values& values, const Use& ours, const Use& base) {
    const auto& [own, theirs] = values;
    const std::string_view name = catalog_.texts[key];
    const Setting here = {key, own.value_or(theirs.value_or(0))};
    const std::string there = own && theirs ? Quoted(catalog_.texts[*theirs]) : "not set";
    warnings_.Add(AtSetting(
        catalog_, *(own ? ours : base).input, here,
        Concat(name, " is ", Quoted(catalog_.texts[here.value]), " here but ", there, " in ",
               (own ? base : ours).input->path,
               ", so their results are in separate tables; to compare them, pass --ignore ",
               name)));
  }

  const SampleStore& store_;
  const Catalog& catalog_;
  const Layout& layout_;
  Warnings& warnings_;
  std::optional<RemainingKeys> remaining_;
  StringTable texts_;
  ListTable<Setting> tables_;
  absl::flat_hash_map<ConfigId, Place> places_;
  absl::flat_hash_map<std::pair<uint32_t, NameId>, uint32_t> benchmarks_;  // By package and name.
  absl::flat_hash_map<uint32_t, std::vector<Use>> baseline_;               // By benchmark.
  absl::flat_hash_set<std::pair<uint32_t, uint32_t>> in_baseline_, checked_;  // Benchmark, table.
  absl::flat_hash_set<TextId> hinted_;
};

std::vector<bool> NamesIn(const Inputs& column, const Catalog& catalog) {
  std::vector<bool> has(catalog.names.size());
  for (const InputSamples* input : column) {
    for (const Stretch& stretch : input->stretches) has[stretch.name] = true;
  }
  return has;
}

bool SharesName(const Inputs& column, const std::vector<bool>& names) {
  return std::ranges::any_of(column, [&](const InputSamples* input) {
    return std::ranges::any_of(input->stretches, [&](const Stretch& s) { return names[s.name]; });
  });
}

using NamesByStem = std::map<std::string_view, std::string_view>;

NamesByStem ByNameWithoutCores(const Inputs& column, const Catalog& catalog) {
  const std::vector<bool> has = NamesIn(column, catalog);
  NamesByStem names;
  for (NameId name = 0; name < has.size(); ++name) {
    if (has[name]) names.try_emplace(WithoutGomaxprocs(catalog.names[name]), catalog.names[name]);
  }
  return names;
}

void HintAtCores(const std::vector<Inputs>& columns, const Catalog& catalog, Warnings& warnings) {
  const std::vector<bool> in_baseline = NamesIn(columns[0], catalog);
  NamesByStem baseline;
  for (const Inputs& column : std::span(columns).subspan(1)) {
    if (SharesName(column, in_baseline)) continue;
    if (baseline.empty()) baseline = ByNameWithoutCores(columns[0], catalog);
    for (const auto& [stem, name] : ByNameWithoutCores(column, catalog)) {
      const auto twin = baseline.find(stem);
      if (twin == baseline.end()) continue;
      warnings.Add({.path = column[0]->input.path,
                    .message = Concat("no name is the same as in ", columns[0][0]->input.path,
                                      ", because the number of cores differs (", Quoted(name),
                                      " and ", Quoted(twin->second),
                                      "); to compare them, pass --ignore /gomaxprocs")});
      break;
    }
  }
}

}  // namespace

void HintAtUnpairedInputs(const SampleStore& store, const Layout& layout, Warnings& warnings) {
  if (!IsOnly(layout.table, ".config") || !IsOnly(layout.column, ".file")) return;
  const std::vector<Inputs> columns = ColumnsOf(store);
  if (columns.size() < 2) return;
  KeyHinter(store, layout, warnings).Hint(columns);
  const auto is_whole_name = [](const Field& field) { return field.key.text == ".fullname"; };
  if (std::ranges::any_of(layout.row, is_whole_name) && !layout.Names("/gomaxprocs")) {
    HintAtCores(columns, store.catalog(), warnings);
  }
}

void HintAtSingleSamples(const Comparison& comparison, Warnings& warnings) {
  if (comparison.options.estimate_changes) return;
  double largest = std::log(1.05);
  std::string example;
  for (const ComparedTable& table : comparison.tables) {
    for (const ComparedRow& row : table.rows) {
      for (const ComparedCell& cell : row.cells) {
        if (!cell.change || !cell.change->p) continue;
        const Change& change = *cell.change;
        if (cell.summary.size > 1 || row.cells[0].summary.size > 1 || change.significant) return;
        const double size = change.ratio ? std::abs(std::log(*change.ratio)) : INFINITY;
        if (std::isnan(size) || size <= largest) continue;
        largest = size;
        example = Concat(Quoted(row.Label()), " in ", table.unit, " (",
                         change.ratio ? FormatChange(*change.ratio) : "from 0", ')');
      }
    }
  }
  if (example.empty()) return;
  warnings.Add(
      {.message = Concat("with one sample a side, every change shows as ~, even that of ", example,
                         "; --interval shows the changes, and 6 or more samples a side "
                         "tell them from noise")});
}

}  // namespace benchsieve
