#include "analysis/renames.h"

#include <algorithm>
#include <map>
#include <string>

#include "absl/strings/ascii.h"
#include "analysis/machines.h"
#include "record/name.h"
#include "text/strings.h"

namespace benchsieve {
namespace {

// A benchmark that only one side has.
struct Unmatched {
  size_t index = 0;
  const MatchedBenchmark* benchmark = nullptr;
  std::string_view name;
  std::string_view package;
  std::string_view family;             // The name without its parameters.
  std::vector<uint16_t> letter_pairs;  // Of the name, in lower case and ascending.
  size_t predecessor = 0;              // The place in the base of the last matched name before it.
  bool is_paired = false;
};

std::vector<uint16_t> LetterPairsOf(std::string_view name) {
  const auto lower = [&](size_t i) { return static_cast<uint8_t>(absl::ascii_tolower(name[i])); };
  std::vector<uint16_t> pairs;
  for (size_t i = 1; i < name.size(); ++i) {
    pairs.push_back(static_cast<uint16_t>(lower(i - 1) << 8 | lower(i)));
  }
  std::ranges::sort(pairs);
  return pairs;
}

// The runs of digits, each after a space. One behind a `V` is a version, and is left out.
std::string SizesIn(std::string_view text) {
  std::string sizes;
  for (size_t at = 0; (at = text.find_first_of("0123456789", at)) != kNowhere;) {
    const size_t end = std::min(text.find_first_not_of("0123456789", at), text.size());
    if (at == 0 || absl::ascii_tolower(text[at - 1]) != 'v')
      Append(sizes, ' ', text.substr(at, end - at));
    at = end;
  }
  return sizes;
}

bool MayBeTheSame(const Unmatched& gone, const Unmatched& added) {
  if (gone.is_paired || added.is_paired) return false;
  if (gone.package != added.package && gone.name != added.name) return false;
  // `Hash8K` does other work than `Hash1K`.
  const std::string old_sizes = SizesIn(gone.family);
  const std::string new_sizes = SizesIn(added.family);
  if (!old_sizes.empty() && !new_sizes.empty() && old_sizes != new_sizes) return false;
  return std::ranges::any_of(gone.benchmark->units, [&](const MatchedUnit& unit) {
    return std::ranges::count(added.benchmark->units, unit.unit, &MatchedUnit::unit) > 0;
  });
}

// Dice's coefficient, from 0 to 1. A name that only grew or shrank counts as similar enough.
double SimilarityOf(const Unmatched& a, const Unmatched& b) {
  if (a.name == b.name) return 1;
  size_t shared = 0;
  auto other = b.letter_pairs.begin();
  for (const uint16_t pair : a.letter_pairs) {
    while (other != b.letter_pairs.end() && *other < pair) ++other;
    if (other != b.letter_pairs.end() && *other == pair) ++shared, ++other;
  }
  const auto pairs = static_cast<double>(a.letter_pairs.size() + b.letter_pairs.size());
  const double dice = shared == 0 ? 0 : 2 * static_cast<double>(shared) / pairs;
  const bool contains = a.family.find(b.family) != kNowhere || b.family.find(a.family) != kNowhere;
  return contains && shared >= 2 ? (1 + dice) / 2 : dice;
}

void Pair(Unmatched& gone, Unmatched& added, std::vector<Rename>& renames) {
  gone.is_paired = added.is_paired = true;
  renames.push_back({gone.index, added.index});
}

void PairBySimilarity(Sided<std::vector<Unmatched>>& sides, std::vector<Rename>& renames) {
  constexpr double kLeastSimilarity = 0.6;
  // Among very many names, each is compared only with those at about its own place in the order.
  constexpr size_t kMostComparisons = 1'000'000;
  const size_t reach =
      std::max<size_t>(1, kMostComparisons / std::max<size_t>(1, sides[kBase].size()) / 2);
  struct Candidate {
    double similarity;
    Unmatched* gone;
    Unmatched* added;
  };
  std::vector<Candidate> candidates;
  for (size_t i = 0; i < sides[kBase].size(); ++i) {
    Unmatched& gone = sides[kBase][i];
    for (size_t k = i - std::min(i, reach); k < std::min(i + reach, sides[kNew].size()); ++k) {
      Unmatched& added = sides[kNew][k];
      const double similarity = SimilarityOf(gone, added);
      if (similarity >= kLeastSimilarity) candidates.push_back({similarity, &gone, &added});
    }
  }
  std::ranges::stable_sort(candidates, std::greater(), &Candidate::similarity);
  for (const auto& [similarity, gone, added] : candidates) {
    if (MayBeTheSame(*gone, *added)) Pair(*gone, *added, renames);
  }
}

void PairByPlace(Sided<std::vector<Unmatched>>& sides, std::vector<Rename>& renames) {
  std::map<size_t, Sided<std::vector<Unmatched*>>> gaps;
  for (const Side side : {kBase, kNew}) {
    for (Unmatched& one : sides[side]) {
      if (!one.is_paired) gaps[one.predecessor][side].push_back(&one);
    }
  }
  for (const auto& [predecessor, gap] : gaps) {
    if (gap[kBase].size() == 1 && gap[kNew].size() == 1 &&
        MayBeTheSame(*gap[kBase][0], *gap[kNew][0])) {
      Pair(*gap[kBase][0], *gap[kNew][0], renames);
    }
  }
}

}  // namespace

std::vector<Rename> FindRenames(const Matching& matching, const Catalog& catalog) {
  const std::vector<MatchedBenchmark>& all = matching.benchmarks;
  for (const Side side : {kBase, kNew}) {
    if (std::ranges::all_of(all, [&](const MatchedBenchmark& one) { return one.IsOn(side); }))
      return {};
  }
  // For each side, from a matched name's place there to its place in the base.
  Sided<std::map<size_t, size_t>> matched = {{{{0, 0}}, {{0, 0}}}};
  for (const MatchedBenchmark& benchmark : all) {
    if (!benchmark.IsOn(kBase) || !benchmark.IsOn(kNew)) continue;
    for (const Side side : {kBase, kNew})
      matched[side][benchmark.places[side]] = benchmark.places[kBase];
  }
  std::map<std::pair<std::string, KeyValues>, Sided<std::vector<Unmatched>>> by_parameters;
  for (size_t index = 0; index < all.size(); ++index) {
    const MatchedBenchmark& benchmark = all[index];
    if (benchmark.IsOn(kBase) == benchmark.IsOn(kNew)) continue;
    const Side side = benchmark.IsOn(kBase) ? kBase : kNew;
    const std::string_view name = catalog.names[benchmark.name];
    const std::string_view family = SplitName(name).base;
    KeyValues keys = benchmark.keys;
    std::erase_if(keys, [](const auto& key) { return key.first == kPackageKey; });
    const bool shows_package = keys.size() < benchmark.keys.size();
    by_parameters[{SizesIn(name.substr(family.size())), keys}][side].push_back(
        {index, &benchmark, name, shows_package ? benchmark.keys[0].second : "", family,
         LetterPairsOf(WithoutGomaxprocs(name)),
         std::prev(matched[side].upper_bound(benchmark.places[side]))->second});
  }
  std::vector<Rename> renames;
  for (auto& [parameters, sides] : by_parameters) {
    PairBySimilarity(sides, renames);
    PairByPlace(sides, renames);
  }
  return renames;
}

MatchedBenchmark JoinRenamed(const Matching& matching, Rename rename, const Catalog& catalog) {
  const MatchedBenchmark& gone = matching.benchmarks[rename.gone];
  MatchedBenchmark joined = matching.benchmarks[rename.added];
  joined.former = {catalog.names[gone.name], gone.keys};
  for (const std::string_view key : kMachineKeys) {
    joined.machine_differs |= NameOtherMachines({Trim(catalog.ConfigValue(gone.config, key))},
                                                {Trim(catalog.ConfigValue(joined.config, key))});
  }
  for (const MatchedUnit& unit : gone.units) {
    const auto same = std::ranges::find(joined.units, unit.unit, &MatchedUnit::unit);
    if (same == joined.units.end()) {
      joined.units.push_back(unit);
    } else {
      same->sides[kBase] = unit.sides[kBase];
    }
  }
  return joined;
}

}  // namespace benchsieve
