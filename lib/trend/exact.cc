#include "trend/exact.h"

#include <algorithm>

#include "trend/shapes.h"
#include "trend/sums.h"

namespace benchsieve::trend {
namespace {

// As in the gate, the samples of the two readings must not come within the threshold of each other.
bool AreApart(const Series& series, const Reading& a, const Reading& b) {
  const Reading& low = a.median < b.median ? a : b;
  const Reading& high = a.median < b.median ? b : a;
  return low.most < high.least && PassesThreshold(series, low.most, high.least);
}

// Small moves that add up. Each leg runs from one extreme to the next that is far enough from it.
void AddExactCreep(Series& series, Run run) {
  const std::vector<Reading>& readings = series.readings;
  const auto add = [&](size_t foot, size_t top) {
    const size_t at = foot + 1;
    series.changes.push_back({.kind = at == top ? Change::Kind::kStep : Change::Kind::kCreep,
                              .at = at,
                              .end = top,
                              .earliest = at,
                              .latest = at,
                              .before = readings[foot].median,
                              .after = readings[top].median});
  };
  // A leg leaves an extreme at its last reading, and reaches the next at its first.
  size_t low = run.begin;
  size_t high = run.begin;
  size_t i = run.begin + 1;
  for (; i < run.end; ++i) {
    if (AreApart(series, readings[low], readings[i]) && readings[i].median > readings[low].median) {
      high = i;
      break;
    }
    if (AreApart(series, readings[high], readings[i])) {
      low = i;
      break;
    }
    if (readings[i].median <= readings[low].median) low = i;
    if (readings[i].median >= readings[high].median) high = i;
  }
  if (i == run.end) return;
  size_t foot = std::min(low, high);
  size_t top = i;
  size_t last_at_top = i;
  while (++i < run.end) {
    const double onward = (readings[i].median - readings[top].median) *
                          (readings[top].median > readings[foot].median ? 1 : -1);
    if (onward > 0) top = i;
    if (onward >= 0) {
      last_at_top = i;
    } else if (AreApart(series, readings[top], readings[i])) {
      add(foot, top);
      foot = last_at_top;
      top = last_at_top = i;
    }
  }
  add(foot, top);
}

}  // namespace

bool Flickers(const Series& series, bool others_do) {
  const std::vector<Reading>& readings = series.readings;
  const size_t longest_blip = others_do ? 4 : 2;
  size_t moves = 0;
  size_t turns = 0;
  size_t blips = 0;
  double last_move = 0;
  size_t last_moved = 0;
  for (size_t i = 1; i < readings.size(); ++i) {
    const double move = readings[i].median - readings[i - 1].median;
    if (move == 0) continue;
    const bool is_turn = last_move != 0 && (move > 0) != (last_move > 0);
    ++moves;
    turns += is_turn;
    blips +=
        is_turn && i - last_moved <= longest_blip && AreApart(series, readings[i - 1], readings[i]);
    last_move = move;
    last_moved = i;
  }
  // The history may have begun in the midst of one.
  blips += moves == 1 && last_moved <= 2 && last_move == -1;
  const bool is_restless = turns > 0 && moves > readings.size() / 2;
  return readings.size() >= kLeastReadings && (is_restless || blips >= (others_do ? 1 : 2) ||
                                               turns > std::max<size_t>(2, readings.size() / 4));
}

void AddExactShapes(Series& series) {
  const std::vector<Reading>& readings = series.readings;
  size_t begin = 0;
  series.outline = {{0, readings[0].median}};
  for (size_t i = 1; i < readings.size(); ++i) {
    const double before = readings[i - 1].median;
    const double after = readings[i].median;
    if (before != after) series.outline.insert(series.outline.end(), {{i - 1, before}, {i, after}});
    if (!AreApart(series, readings[i - 1], readings[i])) continue;
    AddExactCreep(series, {begin, i});
    series.changes.push_back(
        {.at = i, .end = i, .earliest = i, .latest = i, .before = before, .after = after});
    begin = i;
  }
  AddExactCreep(series, {begin, readings.size()});
  series.outline.push_back({readings.size() - 1, readings.back().median});
}

}  // namespace benchsieve::trend
