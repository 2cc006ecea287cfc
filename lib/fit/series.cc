#include "fit/series.h"

#include <algorithm>
#include <set>
#include <span>
#include <tuple>

#include "absl/container/flat_hash_map.h"
#include "analysis/machines.h"
#include "fit/magnitude.h"
#include "fit/model_selection.h"
#include "fit/parameter_candidates.h"
#include "fit/peak.h"
#include "fit/scaling.h"
#include "query/order.h"
#include "text/strings.h"

namespace benchsieve::fit {
namespace {

// Numbers things in order of first appearance.
template <typename Thing>
size_t RankIn(std::map<Thing, size_t>& ranks, const Thing& thing) {
  return ranks.try_emplace(thing, ranks.size()).first->second;
}

class SeriesCollector {
 public:
  SeriesCollector(const SampleStore& store, const Options& options,
                  std::vector<Diagnostic>& warnings)
      : store_(store),
        catalog_(store.catalog()),
        keys_(catalog_, options.ignored_keys),
        options_(options),
        warnings_(warnings) {}

  absl::StatusOr<CollectedSeries> Run() {
    RETURN_IF_ERROR(CheckUnits());
    ListBenchmarks();
    ASSIGN_OR_RETURN(points_, FindParameters(benchmarks_, options_.parameters));
    const bool skips_a_sweep = WarnOfSkipped();

    std::map<std::tuple<size_t, size_t, std::string_view>, std::vector<const InputStretch*>> groups;
    std::set<std::string_view> packages;
    for (const InputStretch& source : sources_) {
      const std::optional<SweepPoint>& point = points_[source.benchmark];
      if (!point) continue;
      groups[{source.file_rank, point->family, point->series}].push_back(&source);
      packages.insert(benchmarks_[source.benchmark].pkg);
    }
    for (const auto& [key, group] : groups) AddGroup(group, packages.size() > 1);
    if (options_.study != nullptr && !options_.is_filtered) NoteValuelessSizes();
    return CollectedSeries{Sorted(), skips_a_sweep};
  }

 private:
  struct InputStretch {
    const Stretch* stretch;
    const Input* input;
    size_t file_rank;
    size_t benchmark;
  };

  struct Entry {
    std::tuple<size_t, size_t, size_t> rank;  // Of its file, its keys and its family.
    size_t unit_rank = 0;
    SeriesSamples series;
  };

  void ListBenchmarks() {
    std::map<std::string_view, size_t> files;
    std::map<std::vector<std::string_view>, size_t> contexts;
    absl::flat_hash_map<ConfigId, size_t> context_of;
    absl::flat_hash_map<std::pair<NameId, size_t>, size_t> benchmark_of;
    for (const InputSamples& input : store_.inputs()) {
      const size_t file_rank = RankIn<std::string_view>(files, input.input.label);
      for (const Stretch& stretch : input.stretches) {
        if (PositionsOf(stretch).empty()) continue;
        const auto [context, is_new_config] = context_of.try_emplace(stretch.config);
        if (is_new_config) {
          BenchmarkCase benchmark = CaseOf(stretch);
          benchmark.settings.push_back(benchmark.pkg);
          context->second = RankIn(contexts, benchmark.settings);
        }
        const auto [benchmark, is_new] =
            benchmark_of.try_emplace({stretch.name, context->second}, benchmarks_.size());
        if (is_new) benchmarks_.push_back(CaseOf(stretch));
        sources_.push_back({&stretch, &input.input, file_rank, benchmark->second});
      }
    }
  }

  BenchmarkCase CaseOf(const Stretch& stretch) const {
    BenchmarkCase benchmark = {keys_.PackageOf(stretch.config), catalog_.names[stretch.name]};
    for (const std::string& key : options_.parameters) {
      benchmark.settings.push_back(keys_.ValueOf(stretch.config, key));
    }
    return benchmark;
  }

  absl::Status CheckUnits() const {
    std::vector<bool> is_seen(catalog_.units.size());
    std::vector<std::string_view> seen;
    for (const InputSamples& input : store_.inputs()) {
      for (const Stretch& stretch : input.stretches) {
        for (const UnitId unit : store_.UnitsOf(stretch)) {
          if (!is_seen[unit]) seen.push_back(catalog_.units[unit]);
          is_seen[unit] = true;
        }
      }
    }
    if (seen.empty()) return Error("no result matches");
    for (const std::string& unit : options_.units) {
      if (std::ranges::count(seen, unit) > 0) continue;
      return Error("--unit: no result is in %s; use %s", Quoted(unit), ListAlternatives(seen));
    }
    for (const Peak& peak : options_.peaks) {
      const auto takes_it = [&](std::string_view unit) {
        return PeakIn(unit, {&peak, 1}).has_value();
      };
      if (std::ranges::any_of(seen, takes_it)) continue;
      return Error("--peak: no result is in %s; use %s", Quoted(peak.unit), ListAlternatives(seen));
    }
    return absl::OkStatus();
  }

  // Returns the positions of the wanted units among those of the stretch.
  std::vector<size_t> PositionsOf(const Stretch& stretch) const {
    const std::span<const UnitId> units = store_.UnitsOf(stretch);
    std::vector<size_t> positions;
    for (size_t i = 0; i < units.size(); ++i) {
      const std::string_view unit = catalog_.units[units[i]];
      const bool is_wanted = options_.units.empty() ? units[i] == units[0]
                                                    : std::ranges::count(options_.units, unit) > 0;
      if (is_wanted || PeakIn(unit, options_.peaks)) positions.push_back(i);
    }
    return positions;
  }

  // Warns of the benchmarks that have no parameter. Returns true if some of them seem to be the
  // sizes of one benchmark.
  bool WarnOfSkipped() {
    constexpr size_t kMostNamed = 3;
    std::vector<std::string_view> names;
    for (size_t i = 0; i < benchmarks_.size(); ++i) {
      if (!points_[i]) names.push_back(benchmarks_[i].name);
    }
    if (names.empty()) return false;
    const bool has_keys = !options_.parameters.empty();
    const size_t least_sizes = options_.study != nullptr ? kLeastScalingPoints : kLeastPoints;
    const std::string sweep = has_keys ? "" : SkippedSweepHint(names, least_sizes);
    const std::string lack = has_keys        ? Join(options_.parameters, " or ")
                             : sweep.empty() ? "a number that varies"
                                             : "a number that is a whole part of the name";
    warnings_.push_back(
        {.message = absl::StrFormat(
             "leaving out %s without %s: %s%s%s", Counted(names.size(), "benchmark"), lack,
             Join(std::span(names).first(std::min(names.size(), kMostNamed)), ", "),
             names.size() > kMostNamed ? ", ..." : "", sweep)});
    return !sweep.empty();
  }

  std::set<std::string_view> SplittingKeys(std::span<const InputStretch* const> group) const {
    std::map<double, std::set<ConfigId>> by_size;
    for (const InputStretch* source : group)
      by_size[PointOf(*source).n].insert(source->stretch->config);
    std::vector<ConfigGroup> sizes;
    sizes.reserve(by_size.size());
    for (const auto& [n, configs] : by_size) {
      sizes.push_back({static_cast<uint32_t>(sizes.size()), {configs.begin(), configs.end()}});
    }
    std::set<std::string_view> keys = keys_.KeysThatSplitSweep(sizes);
    const Parameter& parameter = PointOf(*group[0]).parameter;
    if (parameter.is_setting) keys.erase(parameter.name);
    return keys;
  }

  // REQUIRES: the stretch's benchmark has a parameter.
  const SweepPoint& PointOf(const InputStretch& source) const { return *points_[source.benchmark]; }

  // `group` is of one file, package and name.
  void AddGroup(std::span<const InputStretch* const> group, bool shows_package) {
    const std::set<std::string_view> splitting = SplittingKeys(group);
    std::map<std::pair<KeyValues, UnitId>, size_t> entry_of;
    for (const InputStretch* source : group) {
      const Stretch& stretch = *source->stretch;
      KeyValues keys;
      if (shows_package) keys.emplace_back(kPackageKey, benchmarks_[source->benchmark].pkg);
      for (const std::string_view key : splitting) {
        keys.emplace_back(key, keys_.ValueOf(stretch.config, key));
      }
      for (const size_t position : PositionsOf(stretch)) {
        const UnitId unit = store_.UnitsOf(stretch)[position];
        const auto [entry, is_new] = entry_of.try_emplace({keys, unit}, entries_.size());
        if (is_new) StartSeries(*source, keys, unit);
        SeriesSamples& series = entries_[entry->second].series;
        store_.AppendValues(stretch, position, series.by_n[PointOf(*source).n]);
      }
    }
    WarnOfMixedMachines(group, splitting);
  }

  void WarnOfMixedMachines(std::span<const InputStretch* const> group,
                           const std::set<std::string_view>& splitting) {
    for (const std::string_view key : kMachineKeys) {
      if (splitting.contains(key) || keys_.IsIgnored(key)) continue;
      std::set<std::string_view> values;
      for (const InputStretch* source : group)
        values.insert(keys_.ValueOf(source->stretch->config, key));
      values.erase("");  // A result that does not say may be from the same machine.
      if (values.size() < 2) continue;
      return warnings_.push_back({.path = group[0]->input->path,
                                  .message = Concat("the sizes of ", PointOf(*group[0]).series,
                                                    " were measured on different kinds of ", key)});
    }
  }

  void StartSeries(const InputStretch& source, const KeyValues& keys, UnitId unit) {
    const SweepPoint& point = PointOf(source);
    const std::string_view unit_text = catalog_.units[unit];
    const auto unit_rank = std::ranges::find(options_.units, unit_text) - options_.units.begin();
    entries_.push_back({
        .rank = {source.file_rank, RankIn(key_ranks_, keys), point.family},
        .unit_rank = static_cast<size_t>(unit_rank),
        .series = {{source.input->label, keys, point.series, unit_text,
                    catalog_.units.DirectionOf(unit), point.parameter}},
    });
  }

  // A reader puts a name into the catalog even if its row is empty, or its value is no number.
  void NoteValuelessSizes() {
    std::vector<bool> has_results(catalog_.names.size());
    for (const InputSamples& input : store_.inputs()) {
      for (const Stretch& stretch : input.stretches) has_results[stretch.name] = true;
    }
    std::map<std::string, std::set<double>> by_series;
    for (NameId id = 0; id < has_results.size(); ++id) {
      if (has_results[id]) continue;
      const std::string_view name = catalog_.names[id];
      std::vector<ParameterCandidate> candidates = CandidatesOf(name, Numbers::kAll);
      candidates.push_back(SuffixCandidate(name));
      for (const ParameterCandidate& candidate : candidates) {
        if (const std::optional<double> n = ParseSize(candidate.value))
          by_series[Masked(name, {candidate}, '*')].insert(*n);
      }
    }
    for (Entry& entry : entries_) {
      const auto sizes = by_series.find(entry.series.id.name);
      if (sizes != by_series.end()) entry.series.valueless_sizes = sizes->second;
    }
  }

  // Within a family the input's order says nothing, since `run` shuffles its points.
  std::vector<SeriesSamples> Sorted() {
    std::ranges::stable_sort(entries_, [](const Entry& a, const Entry& b) {
      if (a.rank != b.rank) return a.rank < b.rank;
      if (a.series.id.name == b.series.id.name) return a.unit_rank < b.unit_rank;
      return NaturalLess(a.series.id.name, b.series.id.name);
    });
    std::vector<SeriesSamples> series;
    series.reserve(entries_.size());
    for (Entry& entry : entries_) series.push_back(std::move(entry.series));
    return series;
  }

  const SampleStore& store_;
  const Catalog& catalog_;
  const SeriesKeys keys_;
  const Options& options_;
  std::vector<Diagnostic>& warnings_;

  std::vector<BenchmarkCase> benchmarks_;
  std::vector<std::optional<SweepPoint>> points_;  // Of each benchmark.
  std::vector<InputStretch> sources_;
  std::map<KeyValues, size_t> key_ranks_;
  std::vector<Entry> entries_;
};

}  // namespace

absl::StatusOr<CollectedSeries> CollectSeries(const SampleStore& store, const Options& options,
                                              std::vector<Diagnostic>& warnings) {
  return SeriesCollector(store, options, warnings).Run();
}

}  // namespace benchsieve::fit
