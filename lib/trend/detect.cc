#include "trend/detect.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "trend/exact.h"
#include "trend/scaled_series.h"
#include "trend/segmentation.h"
#include "trend/steps_and_creep.h"
#include "trend/suite_noise.h"

namespace benchsieve::trend {
namespace {

std::vector<Slice> SlicesByMachine(const Series& series) {
  std::vector<Slice> slices = {{0, 1}};
  for (size_t i = 1; i < series.observations.size(); ++i) {
    if (series.observations[i].machine != series.observations[i - 1].machine)
      slices.push_back({i, i});
    ++slices.back().end;
  }
  return slices;
}

Change::Effect EffectOf(Direction direction, double rise) {
  if (direction == Direction::kUnknown) return Change::Effect::kUnknown;
  return (rise > 0) == (direction == Direction::kLower) ? Change::Effect::kWorse
                                                        : Change::Effect::kBetter;
}

// Compares the levels on the two sides of a change of machine. `knot` is the first after it.
void AddMachineStep(Series& series, Slice left, Slice right, size_t knot) {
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
    return std::abs(series.observations[i].median - before) < std::abs(after - before) / 4;
  };
  if (shift > 6 * *series.noise) {
    while (at < right.begin + 2 && at + 1 < outline[knot + 1].observation && is_at_old_level(at))
      ++at;
  }
  const Change::Kind kind = at == right.begin ? Change::Kind::kMachine : Change::Kind::kStep;
  series.changes.push_back(Change::Of(kind, at, at, before, after));
  series.outline[knot].observation = at;
  series.outline[knot - 1].observation = at - 1;
}

// Takes the series of `series` off the front of `all_scaled`.
void AddNoisyChanges(Series& series, std::span<const ScaledSeries>& all_scaled,
                     const SuiteNoise& suite) {
  const std::vector<Slice> slices = SlicesByMachine(series);
  std::vector<size_t> first_knots;
  for (const Slice slice : slices) {
    first_knots.push_back(series.outline.size());
    if (slice.size() < kLeastObservations) {
      const double level = LevelOf(slice.Of(series.observations));
      series.outline.insert(series.outline.end(), {{slice.begin, level}, {slice.end - 1, level}});
      continue;
    }
    const ScaledSeries& scaled = all_scaled.front();
    all_scaled = all_scaled.subspan(1);
    const PrefixSums sums(scaled.clean(), scaled.weights());
    const Segmentation levels = FindSegments(scaled, sums, suite);
    AddStepsAndCreep(scaled, sums, levels, suite, slice, series);
    series.judged = true;
    series.noise = std::sqrt(levels.residual.variance);
    series.detectable = std::max(series.threshold, std::expm1(DetectableStep(levels, sums, suite)));
    series.suspect =
        slice.end == series.observations.size() && levels.suspect != 0 &&
        EffectOf(series.direction, levels.suspect) != Change::Effect::kBetter &&
        PassesThreshold(series, series.outline.back().value, series.observations.back().median);
  }
  if (!series.judged) return series.outline.clear();
  series.fresh_machine = slices.back().size() < kLeastObservations;
  for (size_t i = 1; i < slices.size(); ++i) {
    AddMachineStep(series, slices[i - 1], slices[i], first_knots[i]);
  }
  std::ranges::stable_sort(series.changes, {}, &Change::at);
}

// The first later observation at which the level is back: better than before the regression, or
// within the threshold of that and with most of it gone.
std::optional<size_t> UndoneAt(const Series& series, std::span<const Change> changes) {
  const Change& regression = changes.front();
  double good = regression.before;
  double bad = regression.after;
  const auto after =
      std::ranges::upper_bound(series.outline, regression.end, {}, &Knot::observation);
  for (const Knot& knot : std::span(after, series.outline.end())) {
    for (; !changes.empty() && changes.front().at <= knot.observation;
         changes = changes.subspan(1)) {
      const Change& move = changes.front();
      if (move.kind != Change::Kind::kMachine) continue;
      for (double* level : {&good, &bad}) {
        *level = move.before != 0 ? *level * (move.after / move.before) : *level + move.after;
      }
    }
    const double left = (knot.value - good) / (bad - good);
    if (left <= 0 || (left < 0.5 && !PassesThreshold(series, good, knot.value)))
      return knot.observation;
  }
  return std::nullopt;
}

void JudgeEffects(Series& series) {
  for (Change& change : series.changes) {
    change.effect = EffectOf(series.direction, change.after - change.before);
  }
  for (size_t i = 0; i < series.changes.size(); ++i) {
    if (!series.changes[i].IsRegression()) continue;
    series.changes[i].undone_at = UndoneAt(series, std::span(series.changes).subspan(i));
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
  std::vector<ScaledSeries> all_scaled;
  for (Series& series : suite) {
    series.exact = series.exact_unit && !Flickers(series, flickering_units.contains(series.unit));
    if (series.exact) continue;
    for (const Slice slice : SlicesByMachine(series)) {
      if (slice.size() >= kLeastObservations)
        all_scaled.emplace_back(slice.Of(series.observations), student);
    }
  }
  AllowForFlickerOfYoungSeries(suite);
  const SuiteNoise noise(all_scaled, false_alarms, student);
  std::span<const ScaledSeries> left = all_scaled;
  for (Series& series : suite) {
    if (!series.exact) {
      AddNoisyChanges(series, left, noise);
    } else if (series.observations.size() > 1) {
      series.judged = true;
      AddExactChanges(series);
    }
    JudgeEffects(series);
  }
}

}  // namespace benchsieve::trend
