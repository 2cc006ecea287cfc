#include "trend/exact.h"

#include <algorithm>
#include <vector>

#include "analysis/judged_units.h"
#include "stats/prefix_sums.h"
#include "trend/steps_and_creep.h"

namespace benchsieve::trend {
namespace {

// As in the gate, the samples of the two observations must not come within the threshold of each
// other.
bool AreApart(const Series& series, const Observation& a, const Observation& b) {
  const Observation& low = a.median < b.median ? a : b;
  const Observation& high = a.median < b.median ? b : a;
  return low.most < high.least && PassesThreshold(series, low.most, high.least);
}

// Reports small moves that add up to more than the threshold. Each rise or fall goes from one
// extreme value to the next extreme that is more than the threshold away.
void AddExactCreep(Series& series, Slice slice) {
  const std::vector<Observation>& observations = series.observations;
  const auto add = [&](size_t foot, size_t top) {
    const Change::Kind kind = foot + 1 == top ? Change::Kind::kStep : Change::Kind::kCreep;
    series.changes.push_back(
        Change::Of(kind, foot + 1, top, observations[foot].median, observations[top].median));
  };
  // A rise or fall starts at the last observation of one extreme, and ends at the first of the
  // next.
  size_t low = slice.begin;
  size_t high = slice.begin;
  size_t i = slice.begin + 1;
  for (; i < slice.end; ++i) {
    if (AreApart(series, observations[low], observations[i]) &&
        observations[i].median > observations[low].median) {
      high = i;
      break;
    }
    if (AreApart(series, observations[high], observations[i])) {
      low = i;
      break;
    }
    if (observations[i].median <= observations[low].median) low = i;
    if (observations[i].median >= observations[high].median) high = i;
  }
  if (i == slice.end) return;
  size_t foot = std::min(low, high);
  size_t top = i;
  size_t last_at_top = i;
  while (++i < slice.end) {
    const double onward = (observations[i].median - observations[top].median) *
                          (observations[top].median > observations[foot].median ? 1 : -1);
    if (onward > 0) top = i;
    if (onward >= 0) {
      last_at_top = i;
    } else if (AreApart(series, observations[top], observations[i])) {
      add(foot, top);
      foot = last_at_top;
      top = last_at_top = i;
    }
  }
  add(foot, top);
}

}  // namespace

bool Flickers(const Series& series, bool others_do) {
  const std::vector<Observation>& observations = series.observations;
  const size_t longest_blip = others_do ? 4 : 2;
  size_t moves = 0;
  size_t turns = 0;
  size_t blips = 0;
  double last_move = 0;
  size_t last_moved = 0;
  for (size_t i = 1; i < observations.size(); ++i) {
    const double move = observations[i].median - observations[i - 1].median;
    if (move == 0) continue;
    const bool is_turn = last_move != 0 && (move > 0) != (last_move > 0);
    ++moves;
    turns += is_turn;
    blips += is_turn && i - last_moved <= longest_blip &&
             AreApart(series, observations[i - 1], observations[i]);
    last_move = move;
    last_moved = i;
  }
  // A fall by one right at the start may be the end of a blip that began before the history did.
  blips += moves == 1 && last_moved <= 2 && last_move == -1;
  const bool is_restless = turns > 0 && moves > observations.size() / 2;
  return observations.size() >= kLeastObservations &&
         (is_restless || blips >= (others_do ? 1 : 2) ||
          turns > std::max<size_t>(2, observations.size() / 4));
}

void AllowForFlickerOfYoungSeries(std::span<Series> suite) {
  const auto is_young = [](const Series& series) {
    return series.observations.size() < kLeastObservations;
  };
  std::vector<double> falls;
  std::vector<double> swings;  // The falls of those series that also rise.
  size_t swinging = 0;
  for (const Series& series : suite) {
    // The falls of an old and exact series are savings.
    if (series.unit != "B/op" || (series.exact && !is_young(series))) continue;
    const size_t known = falls.size();
    bool rises = false;
    for (size_t i = 1; i < series.observations.size(); ++i) {
      const Observation& before = series.observations[i - 1];
      const Observation& after = series.observations[i];
      rises |= after.least > before.most;
      if (after.most < before.least && before.least > 0) {
        falls.push_back(1 - after.most / before.least);
      }
    }
    if (!rises || falls.size() == known) continue;
    ++swinging;
    swings.insert(swings.end(), falls.begin() + static_cast<ptrdiff_t>(known), falls.end());
  }
  // A fall above the threshold may be a saving. But if many series go both up and down, their
  // somewhat larger falls are flicker too.
  constexpr size_t kLeastSwinging = 5;
  if (swinging < kLeastSwinging) swings.clear();
  // All series of a unit have the same threshold.
  const auto first = std::ranges::find(suite, "B/op", &Series::unit);
  if (first == suite.end()) return;
  const double threshold = FlickerThreshold(FlickerThreshold(first->threshold, falls), swings);
  for (Series& series : suite) {
    if (series.unit != "B/op" || !is_young(series) || threshold <= series.threshold) continue;
    series.threshold = threshold;
    series.allows_for_flicker = true;
  }
}

void AddExactChanges(Series& series) {
  const std::vector<Observation>& observations = series.observations;
  size_t begin = 0;
  series.outline = {{0, observations[0].median}};
  for (size_t i = 1; i < observations.size(); ++i) {
    const double before = observations[i - 1].median;
    const double after = observations[i].median;
    if (before != after) series.outline.insert(series.outline.end(), {{i - 1, before}, {i, after}});
    if (!AreApart(series, observations[i - 1], observations[i])) continue;
    AddExactCreep(series, {begin, i});
    series.changes.push_back(Change::Of(Change::Kind::kStep, i, i, before, after));
    begin = i;
  }
  AddExactCreep(series, {begin, observations.size()});
  series.outline.push_back({observations.size() - 1, observations.back().median});
}

}  // namespace benchsieve::trend
