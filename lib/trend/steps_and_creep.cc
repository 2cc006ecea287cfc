#include "trend/steps_and_creep.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <optional>
#include <utility>

#include "analysis/judged_units.h"
#include "stats/summary.h"
#include "trend/ramp.h"

namespace benchsieve::trend {
namespace {

// These are differences of squared error, in units of the variance. A model with one more free
// corner must fit clearly better to be believed, and a step may truly lie at any place that fits
// nearly as well as the best one.
constexpr double kClearlyBetter = 9;
constexpr double kNearlyAsGood = 7.4;
// Steps are more common than slopes, so a slope must fit at least this much better.
constexpr double kSomewhatBetter = 2;

class ChangeFinder {
 public:
  ChangeFinder(const ScaledSeries& scaled, const PrefixSums& sums, const Segmentation& levels,
               const SuiteNoise& suite, Slice place, Series& series)
      : scaled_(scaled),
        sums_(sums),
        levels_(levels),
        segments_(levels.segments),
        suite_(suite),
        offset_(place.begin),
        series_(series) {
    for (const Slice segment : segments_) medians_.push_back(MedianOf(segment));
    // The suite's correlation is used, since segments fitted to a slope leave a sawtooth of
    // residuals that would pass for correlated noise.
    variance_ = levels.residual.variance * VarianceInflation(suite.correlation(), scaled.size());
  }

  void Find() {
    size_t first = 0;
    for (size_t next = 1; next < segments_.size(); ++next) {
      if (!PassesThreshold(series_, medians_[next - 1], medians_[next]) || IsGradual(next))
        continue;
      AddStretch({first, next});
      AddStep(next);
      first = next;
    }
    AddStretch({first, segments_.size()});
    if (levels_.tail > 0 && !tail_is_creep_) AddTail();
    JoinStepsToCreep();
  }

 private:
  // Returns the weighted median of a slice, in the unit of the observations.
  double MedianOf(Slice slice) const {
    const std::span<const Observation> observations =
        Slice{offset_ + slice.begin, offset_ + slice.end}.Of(series_.observations);
    if (scaled_.weights().empty()) return LevelOf(observations);
    std::vector<std::pair<double, double>> weighted;
    for (size_t i = 0; i < slice.size(); ++i) {
      weighted.emplace_back(observations[i].median, scaled_.weights()[slice.begin + i]);
    }
    std::ranges::sort(weighted);
    double left = sums_.Weight(slice) / 2;
    for (const auto& [value, weight] : weighted) {
      left -= weight;
      if (left <= 0) return value;
    }
    return weighted.back().first;
  }

  // Returns true if a straight line fits the values near a boundary clearly better than a step.
  bool IsMidSlope(size_t next) const {
    const size_t at = segments_[next].begin;
    const Slice near = {at - std::min(kLeastRamp, segments_[next - 1].size()),
                        at + std::min(kLeastRamp, segments_[next].size())};
    const double variance =
        scaled_.noise() * scaled_.noise() * VarianceInflation(suite_.correlation(), near.size());
    return FitRamp(sums_, near, near.begin, near.end - 1).squared_error <
           sums_.SquaredError(near, at) - kClearlyBetter * variance;
  }

  // True if one slope describes the segments around a bound better than their steps do.
  bool IsGradual(size_t next) const {
    if (IsMidSlope(next)) return true;
    constexpr size_t kReach = 2;  // In segments, to each side.
    for (size_t first = next - std::min(next, kReach); first < next; ++first) {
      double stairs = 0;
      for (size_t i = first; i < std::min(next + kReach, segments_.size()); ++i) {
        stairs += sums_.SquaredError(segments_[i]);
        if (i < next) continue;
        // The steps have more free parameters than a line, so each one after the first is charged
        // for. A ramp is charged for its corners.
        const double bar = stairs + static_cast<double>(i - first - 1) * kClearlyBetter * variance_;
        const Slice slice = {segments_[first].begin, segments_[i].end};
        if (FitRamp(sums_, slice, slice.begin, slice.end - 1).squared_error <
                bar - kSomewhatBetter * variance_ ||
            BestRamp(sums_, slice).squared_error < bar - kClearlyBetter * variance_) {
          return true;
        }
      }
    }
    return false;
  }

  void AddStep(size_t next) {
    const Slice slice = {segments_[next - 1].begin, segments_[next].end};
    const size_t at = segments_[next].begin;
    const double most = sums_.SquaredError(slice, at) + kNearlyAsGood * variance_;
    size_t earliest = slice.begin + 1;
    size_t latest = slice.end - 1;
    while (earliest < at && sums_.SquaredError(slice, earliest) > most) ++earliest;
    while (latest > at && sums_.SquaredError(slice, latest) > most) --latest;
    Add({.at = at,
         .end = at,
         .earliest = earliest,
         .latest = latest,
         .before = medians_[next - 1],
         .after = medians_[next]});
  }

  void AddTail() {
    const size_t at = scaled_.size() - levels_.tail;
    const Slice tail = {at, scaled_.size()};
    // After creep the level is where that ended, and not the median of its last segment.
    const double before = series_.outline.back().value;
    const double after = MedianOf(tail);
    if (PassesThreshold(series_, before, after)) {
      Add(Change::Of(Change::Kind::kStep, at, at, before, after));
    }
    Draw(tail.begin, after);
    Draw(tail.end - 1, after);
  }

  // Makes a step next to creep start or end at the creep's own level. The segment's median lies
  // partway up the slope, so a part of the change would otherwise count twice.
  void JoinStepsToCreep() {
    std::vector<Change>& changes = series_.changes;
    const auto is_creep = [&](size_t i) {
      return i < changes.size() && changes[i].kind == Change::Kind::kCreep &&
             changes[i].at > offset_;
    };
    std::vector<Change> kept;
    for (size_t i = 0; i < changes.size(); ++i) {
      Change change = changes[i];
      if (change.kind == Change::Kind::kStep && change.at > offset_) {
        const auto knot =
            std::ranges::lower_bound(series_.outline, change.at, {}, &Knot::observation);
        if (is_creep(i - 1)) change.before = std::prev(knot)->value;
        if (is_creep(i + 1)) change.after = knot->value;
        if (!PassesThreshold(series_, change.before, change.after)) continue;
      }
      kept.push_back(std::move(change));
    }
    changes = std::move(kept);
  }

  // Looks for creep in `stretch`, a slice of the segments with no step between them. It is cut
  // where the level turns around, and each part is either reported as creep or only drawn.
  void AddStretch(Slice stretch) {
    // One sharp shift that is too small for a step is no creep either.
    const bool may_creep = stretch.size() != 2 || IsGradual(stretch.begin + 1);
    size_t first = stretch.begin;
    size_t begin = segments_[first].begin;
    while (true) {
      const size_t turn = NextTurn({first, stretch.end});
      const bool is_last = turn == stretch.end;
      const size_t end = is_last ? segments_[stretch.end - 1].end
                                 : (segments_[turn].begin + segments_[turn].end) / 2;
      const Slice leg = {begin, end};
      if (!may_creep || (!AddCreep(leg) && !AddCreepAndReturn(leg))) DrawLevels(leg);
      if (is_last) return;
      first = turn;
      begin = end;
    }
  }

  // Returns the first segment that is a peak or a trough by more than the threshold on both sides,
  // or else the end of `stretch`.
  size_t NextTurn(Slice stretch) const {
    size_t low = stretch.begin;
    size_t high = stretch.begin;
    for (size_t i = stretch.begin + 1; i < stretch.end; ++i) {
      if (PassesThreshold(series_, medians_[low], medians_[high])) {
        const size_t peak = std::max(low, high);
        const bool is_back = (medians_[i] < medians_[peak]) == (peak == high);
        if (is_back && PassesThreshold(series_, medians_[peak], medians_[i])) return peak;
      }
      if (medians_[i] < medians_[low]) low = i;
      if (medians_[i] > medians_[high]) high = i;
    }
    return stretch.end;
  }

  // Fits a line, or a ramp if that is clearly better. Returns nothing if the total change is within
  // the threshold.
  std::optional<Ramp> RampOf(Slice slice) const {
    if (slice.size() <= kLeastRamp) return std::nullopt;
    const Ramp line = FitRamp(sums_, slice, slice.begin, slice.end - 1);
    const Ramp bent = BestRamp(sums_, slice);
    // If no segments were found within a slope, the slope itself has inflated `variance_`.
    const double variance = std::min(variance_, VarianceAround(bent, slice));
    const Ramp& ramp =
        bent.squared_error < line.squared_error - kClearlyBetter * variance ? bent : line;
    if (!PassesThreshold(series_, scaled_.ValueOf(ramp.from), scaled_.ValueOf(ramp.to))) {
      return std::nullopt;
    }
    return ramp;
  }

  double VarianceAround(const Ramp& ramp, Slice slice) const {
    return std::max(kLeastNoise * kLeastNoise,
                    ramp.squared_error / static_cast<double>(slice.size() - 4)) *
           VarianceInflation(suite_.correlation(), scaled_.size());
  }

  bool AddCreep(Slice slice) {
    const std::optional<Ramp> ramp = RampOf(slice);
    if (!ramp) return false;
    const Ramp line = FitRamp(sums_, slice, slice.begin, slice.end - 1);
    if (!HoldsShift(slice) && !IsBeyondNoise(line, slice) && !IsBeyondNoise(*ramp, slice))
      return false;
    AddRamp(*ramp, slice);
    return true;
  }

  // Looks for creep that goes out and comes back. One ramp cannot fit that, and if it is steep it
  // inflates the noise so much that no segments are found either.
  bool AddCreepAndReturn(Slice slice) {
    const std::span<const double> values = slice.Of(scaled_.clean());
    const double ends = (values.front() + values.back()) / 2;
    const auto peak =
        std::ranges::max_element(values, {}, [&](double value) { return std::abs(value - ends); });
    const size_t turn = slice.begin + (peak - values.begin());
    const Slice out = {slice.begin, turn};
    const Slice back = {turn, slice.end};
    const std::optional<Ramp> first = RampOf(out);
    const std::optional<Ramp> second = first ? RampOf(back) : std::nullopt;
    if (!first || !second || !IsBeyondNoise(*first, out) || !IsBeyondNoise(*second, back))
      return false;
    AddRamp(*first, out);
    AddRamp(*second, back);
    return true;
  }

  // Extends a ramp over the tail if the tail only continues its slope. The last values of a slope
  // are far from the last segment's level, but are no step.
  std::optional<Ramp> ThroughTail(const Ramp& ramp, Slice slice) const {
    if (levels_.tail == 0 || slice.end != segments_.back().end) return std::nullopt;
    if (slice.end - ramp.top > kLeastRamp) return std::nullopt;
    const std::vector<double>& raw = scaled_.raw();
    const double slope = (ramp.to - ramp.from) / static_cast<double>(ramp.top - ramp.foot);
    const double deviation = std::min(scaled_.noise(), std::sqrt(VarianceAround(ramp, slice)));
    const double onward = (raw[slice.end] - raw[slice.end - 1]) * (slope > 0 ? 1 : -1);
    const double room = 3 * std::numbers::sqrt2 * deviation;
    if (onward < -room || onward > std::abs(slope) + room) return std::nullopt;
    std::vector<double> values = scaled_.clean();
    std::copy(raw.end() - 2, raw.end(), values.end() - 2);
    return FitRamp(PrefixSums(values, scaled_.weights()), {slice.begin, values.size()}, ramp.foot,
                   values.size() - 1);
  }

  void AddRamp(Ramp ramp, Slice slice) {
    if (const std::optional<Ramp> longer = ThroughTail(ramp, slice)) {
      ramp = *longer;
      slice.end = scaled_.size();
      tail_is_creep_ = true;
    }
    const double before = scaled_.ValueOf(ramp.from);
    const double after = scaled_.ValueOf(ramp.to);
    Add(Change::Of(Change::Kind::kCreep, ramp.foot + 1, ramp.top, before, after));
    for (const size_t corner : {slice.begin, ramp.foot, ramp.top, slice.end - 1}) {
      Draw(corner, scaled_.ValueOf(ramp.At(corner)));
    }
  }

  bool HoldsShift(Slice slice) const {
    return std::ranges::any_of(segments_, [&](Slice segment) {
      return segment.begin > slice.begin && segment.begin < slice.end;
    });
  }

  // Tests a ramp against the noise of the raw values. Cleaning leaves outliers that come in a row,
  // and those must not pass for a slope.
  bool IsBeyondNoise(const Ramp& ramp, Slice slice) const {
    std::vector<double> residuals;
    for (size_t i = slice.begin; i < slice.end; ++i)
      residuals.push_back(scaled_.raw()[i] - ramp.At(i));
    // A ramp's corners could have been anywhere, so it counts as more tests than a line.
    const bool is_bent = ramp.top - ramp.foot + 1 < slice.size();
    const auto places = static_cast<double>(scaled_.size());
    // A short slope at an edge also fits a few outliers, but not closely.
    const Slice slope = {ramp.foot - slice.begin, ramp.top + 1 - slice.begin};
    double squares = 0;
    for (const double residual : slope.Of(residuals)) squares += residual * residual;
    const double misfit = std::sqrt(squares / static_cast<double>(slope.size()));
    if (is_bent && 8 * misfit > std::abs(ramp.to - ramp.from)) return false;
    for (size_t i = 0; i < residuals.size(); ++i) {
      residuals[i] = scaled_.Standardise(residuals[i], slice.begin + i);
    }
    const ResidualNoise residual = ResidualNoiseOf(residuals, is_bent ? 4 : 2, suite_);
    const double explained = sums_.SquaredError(slice) - ramp.squared_error;
    const double critical = suite_.Critical(is_bent ? places * places : places, residual.freedom);
    return explained > critical * critical * residual.variance *
                           VarianceInflation(residual.correlation, slice.size());
  }

  void DrawLevels(Slice slice) {
    for (size_t i = 0; i < segments_.size(); ++i) {
      if (segments_[i].end <= slice.begin || segments_[i].begin >= slice.end) continue;
      Draw(std::max(segments_[i].begin, slice.begin), medians_[i]);
      Draw(std::min(segments_[i].end, slice.end) - 1, medians_[i]);
    }
  }

  void Draw(size_t index, double value) { series_.outline.push_back({offset_ + index, value}); }

  void Add(Change change) {
    for (size_t* place : {&change.at, &change.end, &change.earliest, &change.latest}) {
      *place += offset_;
    }
    series_.changes.push_back(std::move(change));
  }

  const ScaledSeries& scaled_;
  const PrefixSums& sums_;
  const Segmentation& levels_;
  const std::vector<Slice>& segments_;
  const SuiteNoise& suite_;
  size_t offset_;
  Series& series_;
  std::vector<double> medians_;  // By segment, in the unit of the observations.
  double variance_ = 0;
  bool tail_is_creep_ = false;
};

}  // namespace

bool PassesThreshold(const Series& series, double before, double after) {
  const auto [low, high] = std::minmax(before, after);
  return RisesPastThreshold(low, high, series.threshold, series.unit);
}

double LevelOf(std::span<const Observation> observations) {
  return QuantileOfMember(observations, 0.5, &Observation::median);
}

void AddStepsAndCreep(const ScaledSeries& scaled, const PrefixSums& sums,
                      const Segmentation& levels, const SuiteNoise& suite, Slice place,
                      Series& series) {
  ChangeFinder(scaled, sums, levels, suite, place, series).Find();
}

}  // namespace benchsieve::trend
