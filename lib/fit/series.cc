#include "fit/series.h"

#include <algorithm>
#include <set>
#include <span>
#include <tuple>

#include "absl/container/flat_hash_map.h"
#include "analysis/machines.h"
#include "fit/search.h"
#include "query/order.h"
#include "text/strings.h"

namespace benchsieve::fit {
namespace {

// Numbers things in order of first appearance.
template <typename Thing>
size_t RankIn(std::map<Thing, size_t>& ranks, const Thing& thing) {
  return ranks.try_emplace(thing, ranks.size()).first->second;
}

class Gatherer {
 public:
  Gatherer(const SampleStore& store, const Options& options, std::vector<Diagnostic>& warnings)
      : store_(store),
        catalog_(store.catalog()),
        keys_(catalog_, options.ignored_keys),
        options_(options),
        warnings_(warnings) {}

  absl::StatusOr<Gathered> Run() {
    RETURN_IF_ERROR(CheckUnits());
    ListSubjects();
    ASSIGN_OR_RETURN(placements_, PlaceSubjects(subjects_, options_.parameters));
    const bool skips_a_sweep = WarnOfUnplaced();

    std::map<std::tuple<size_t, size_t, std::string_view>, std::vector<const Piece*>> groups;
    std::set<std::string_view> packages;
    for (const Piece& piece : pieces_) {
      const std::optional<Placement>& placement = placements_[piece.subject];
      if (!placement) continue;
      groups[{piece.file_rank, placement->family, placement->series}].push_back(&piece);
      packages.insert(subjects_[piece.subject].pkg);
    }
    for (const auto& [key, group] : groups) AddGroup(group, packages.size() > 1);
    return Gathered{Sorted(), skips_a_sweep};
  }

 private:
  struct Piece {
    const Stretch* stretch;
    const Input* input;
    size_t file_rank;
    size_t subject;
  };

  struct Entry {
    std::tuple<size_t, size_t, size_t> rank;  // Of its file, its keys and its family.
    size_t unit_rank = 0;
    SeriesSamples series;
  };

  void ListSubjects() {
    std::map<std::string_view, size_t> files;
    std::map<std::vector<std::string_view>, size_t> contexts;
    absl::flat_hash_map<ConfigId, size_t> context_of;
    absl::flat_hash_map<std::pair<NameId, size_t>, size_t> subject_of;
    for (const InputSamples& input : store_.inputs()) {
      const size_t file_rank = RankIn<std::string_view>(files, input.input.label);
      for (const Stretch& stretch : input.stretches) {
        if (PositionsOf(stretch).empty()) continue;
        const auto [context, is_new_config] = context_of.try_emplace(stretch.config);
        if (is_new_config) {
          Subject subject = SubjectOf(stretch);
          subject.settings.push_back(subject.pkg);
          context->second = RankIn(contexts, subject.settings);
        }
        const auto [subject, is_new] =
            subject_of.try_emplace({stretch.name, context->second}, subjects_.size());
        if (is_new) subjects_.push_back(SubjectOf(stretch));
        pieces_.push_back({&stretch, &input.input, file_rank, subject->second});
      }
    }
  }

  Subject SubjectOf(const Stretch& stretch) const {
    Subject subject = {keys_.PackageOf(stretch.config), catalog_.names[stretch.name]};
    for (const std::string& key : options_.parameters) {
      subject.settings.push_back(keys_.ValueOf(stretch.config, key));
    }
    return subject;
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
    return absl::OkStatus();
  }

  // Of the wanted units, among those of the stretch.
  std::vector<size_t> PositionsOf(const Stretch& stretch) const {
    const std::span<const UnitId> units = store_.UnitsOf(stretch);
    std::vector<size_t> positions;
    for (size_t i = 0; i < units.size(); ++i) {
      const bool is_wanted = options_.units.empty()
                                 ? units[i] == units[0]
                                 : std::ranges::count(options_.units, catalog_.units[units[i]]) > 0;
      if (is_wanted) positions.push_back(i);
    }
    return positions;
  }

  // Returns true if some of them seem to be sizes of one benchmark.
  bool WarnOfUnplaced() {
    constexpr size_t kMostNamed = 3;
    std::vector<std::string_view> names;
    for (size_t i = 0; i < subjects_.size(); ++i) {
      if (!placements_[i]) names.push_back(subjects_[i].name);
    }
    if (names.empty()) return false;
    const bool has_keys = !options_.parameters.empty();
    const std::string sweep = has_keys ? "" : UnplacedSweep(names, kLeastPoints);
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

  std::set<std::string_view> SplittingKeys(std::span<const Piece* const> group) const {
    std::map<double, std::set<ConfigId>> by_size;
    for (const Piece* piece : group) by_size[PlacementOf(*piece).n].insert(piece->stretch->config);
    std::vector<ConfigGroup> sizes;
    sizes.reserve(by_size.size());
    for (const auto& [n, configs] : by_size) {
      sizes.push_back({static_cast<uint32_t>(sizes.size()), {configs.begin(), configs.end()}});
    }
    std::set<std::string_view> keys = keys_.KeysThatSplitSweep(sizes);
    const Parameter& parameter = PlacementOf(*group[0]).parameter;
    if (parameter.is_setting) keys.erase(parameter.name);
    return keys;
  }

  // REQUIRES: it has one.
  const Placement& PlacementOf(const Piece& piece) const { return *placements_[piece.subject]; }

  // `group` is of one file, package and name.
  void AddGroup(std::span<const Piece* const> group, bool shows_package) {
    const std::set<std::string_view> splitting = SplittingKeys(group);
    std::map<std::pair<KeyValues, UnitId>, size_t> entry_of;
    for (const Piece* piece : group) {
      const Stretch& stretch = *piece->stretch;
      KeyValues keys;
      if (shows_package) keys.emplace_back(kPackageKey, subjects_[piece->subject].pkg);
      for (const std::string_view key : splitting) {
        keys.emplace_back(key, keys_.ValueOf(stretch.config, key));
      }
      for (const size_t position : PositionsOf(stretch)) {
        const UnitId unit = store_.UnitsOf(stretch)[position];
        const auto [entry, is_new] = entry_of.try_emplace({keys, unit}, entries_.size());
        if (is_new) StartSeries(*piece, keys, unit);
        SeriesSamples& series = entries_[entry->second].series;
        store_.AppendValues(stretch, position, series.by_n[PlacementOf(*piece).n]);
      }
    }
    WarnOfMixedMachines(group, splitting);
  }

  void WarnOfMixedMachines(std::span<const Piece* const> group,
                           const std::set<std::string_view>& splitting) {
    for (const std::string_view key : kMachineKeys) {
      if (splitting.contains(key) || keys_.IsIgnored(key)) continue;
      std::set<std::string_view> values;
      for (const Piece* piece : group) values.insert(keys_.ValueOf(piece->stretch->config, key));
      values.erase("");  // A result that does not say may be from the same machine.
      if (values.size() < 2) continue;
      return warnings_.push_back({.path = group[0]->input->path,
                                  .message = Concat("the sizes of ", PlacementOf(*group[0]).series,
                                                    " were measured on different kinds of ", key)});
    }
  }

  void StartSeries(const Piece& piece, const KeyValues& keys, UnitId unit) {
    const Placement& placement = PlacementOf(piece);
    const std::string_view unit_text = catalog_.units[unit];
    const auto unit_rank = std::ranges::find(options_.units, unit_text) - options_.units.begin();
    entries_.push_back({
        .rank = {piece.file_rank, RankIn(key_ranks_, keys), placement.family},
        .unit_rank = static_cast<size_t>(unit_rank),
        .series = {{piece.input->label, keys, placement.series, unit_text,
                    catalog_.units.DirectionOf(unit), placement.parameter}},
    });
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

  std::vector<Subject> subjects_;
  std::vector<std::optional<Placement>> placements_;  // Of each subject.
  std::vector<Piece> pieces_;
  std::map<KeyValues, size_t> key_ranks_;
  std::vector<Entry> entries_;
};

}  // namespace

absl::StatusOr<Gathered> GatherSeries(const SampleStore& store, const Options& options,
                                      std::vector<Diagnostic>& warnings) {
  return Gatherer(store, options, warnings).Run();
}

}  // namespace benchsieve::fit
