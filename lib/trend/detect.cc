#include "trend/detect.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "trend/exact.h"
#include "trend/levels.h"
#include "trend/shapes.h"
#include "trend/track.h"

namespace benchsieve::trend {
namespace {

std::vector<Run> RunsByMachine(const Series& series) {
  std::vector<Run> runs = {{0, 1}};
  for (size_t i = 1; i < series.readings.size(); ++i) {
    if (series.readings[i].machine != series.readings[i - 1].machine) runs.push_back({i, i});
    ++runs.back().end;
  }
  return runs;
}

Change::Effect EffectOf(Direction direction, double rise) {
  if (direction == Direction::kUnknown) return Change::Effect::kUnknown;
  return (rise > 0) == (direction == Direction::kLower) ? Change::Effect::kWorse
                                                        : Change::Effect::kBetter;
}

// Compares the levels on the two sides of a change of machine. `knot` is the first after it.
void AddMachineStep(Series& series, Run left, Run right, size_t knot) {
  const std::vector<Knot>& outline = series.outline;
  const double before = outline[knot - 1].value;
  const double after = outline[knot].value;
  if (!PassesThreshold(series, before, after)) return;
  // Nobody is blamed for such a step, so a modest test will do.
  const double error = *series.noise * std::sqrt(1 / static_cast<double>(left.size()) +
                                                 1 / static_cast<double>(right.size()));
  const double shift = std::abs(after - before) / std::min(std::abs(before), std::abs(after));
  if (shift < 5 * error) return;

  // If the new machine began at the old level, the step came later, and is not its doing.
  size_t at = right.begin;
  const auto is_at_old_level = [&](size_t i) {
    return std::abs(series.readings[i].median - before) < std::abs(after - before) / 4;
  };
  if (shift > 6 * *series.noise) {
    while (at < right.begin + 2 && at + 1 < outline[knot + 1].reading && is_at_old_level(at)) ++at;
  }
  series.changes.push_back(
      {.kind = at == right.begin ? Change::Kind::kMachine : Change::Kind::kStep,
       .at = at,
       .end = at,
       .earliest = at,
       .latest = at,
       .before = before,
       .after = after});
  series.outline[knot].reading = at;
  series.outline[knot - 1].reading = at - 1;
}

// Takes the tracks of `series` off the front of `tracks`.
void AddNoisyShapes(Series& series, std::span<const Track>& tracks, const Suite& suite) {
  const std::vector<Run> runs = RunsByMachine(series);
  std::vector<size_t> first_knots;
  for (const Run run : runs) {
    first_knots.push_back(series.outline.size());
    if (run.size() < kLeastReadings) {
      const double level = LevelOf(run.Of(series.readings));
      series.outline.insert(series.outline.end(), {{run.begin, level}, {run.end - 1, level}});
      continue;
    }
    const Track& track = tracks.front();
    tracks = tracks.subspan(1);
    const Sums sums(track.clean());
    const Levels levels = FindLevels(track, sums, suite);
    AddShapes(track, sums, levels, suite, run, series);
    series.judged = true;
    series.noise = std::sqrt(levels.residue.variance);
    series.detectable = std::max(series.threshold, std::expm1(DetectableStep(levels, suite)));
    series.suspect =
        run.end == series.readings.size() && levels.suspect != 0 &&
        EffectOf(series.direction, levels.suspect) != Change::Effect::kBetter &&
        PassesThreshold(series, series.outline.back().value, series.readings.back().median);
  }
  if (!series.judged) return series.outline.clear();
  series.fresh_machine = runs.back().size() < kLeastReadings;
  for (size_t i = 1; i < runs.size(); ++i) {
    AddMachineStep(series, runs[i - 1], runs[i], first_knots[i]);
  }
  std::ranges::stable_sort(series.changes, {}, &Change::at);
}

// The first later reading at which the level is back: better than before the regression, or within
// the threshold of that and with most of it gone.
std::optional<size_t> Undoing(const Series& series, std::span<const Change> changes) {
  const Change& regression = changes.front();
  double good = regression.before;
  double bad = regression.after;
  const auto after = std::ranges::upper_bound(series.outline, regression.end, {}, &Knot::reading);
  for (const Knot& knot : std::span(after, series.outline.end())) {
    for (; !changes.empty() && changes.front().at <= knot.reading; changes = changes.subspan(1)) {
      const Change& move = changes.front();
      if (move.kind != Change::Kind::kMachine) continue;
      for (double* level : {&good, &bad}) {
        *level = move.before != 0 ? *level * (move.after / move.before) : *level + move.after;
      }
    }
    const double left = (knot.value - good) / (bad - good);
    if (left <= 0 || (left < 0.5 && !PassesThreshold(series, good, knot.value)))
      return knot.reading;
  }
  return std::nullopt;
}

void JudgeEffects(Series& series) {
  for (Change& change : series.changes) {
    change.effect = EffectOf(series.direction, change.after - change.before);
  }
  for (size_t i = 0; i < series.changes.size(); ++i) {
    if (!series.changes[i].IsRegression()) continue;
    series.changes[i].undone_at = Undoing(series, std::span(series.changes).subspan(i));
  }
}

}  // namespace

void DetectChanges(std::span<Series> suite, double false_alarms) {
  std::set<std::string_view> flickering_units;
  for (const Series& series : suite) {
    if (series.exact_unit && Flickers(series, /*others_do=*/false)) {
      flickering_units.insert(series.unit);
    }
  }
  StudentT student;
  std::vector<Track> tracks;
  for (Series& series : suite) {
    series.exact = series.exact_unit && !Flickers(series, flickering_units.contains(series.unit));
    if (series.exact) continue;
    for (const Run run : RunsByMachine(series)) {
      if (run.size() >= kLeastReadings) tracks.emplace_back(run.Of(series.readings), student);
    }
  }
  const Suite noise(tracks, false_alarms, student);
  std::span<const Track> left = tracks;
  for (Series& series : suite) {
    if (!series.exact) {
      AddNoisyShapes(series, left, noise);
    } else if (series.readings.size() > 1) {
      series.judged = true;
      AddExactShapes(series);
    }
    JudgeEffects(series);
  }
}

}  // namespace benchsieve::trend
