#include "trend/shapes.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <optional>

#include "analysis/judged_units.h"
#include "stats/summary.h"
#include "trend/ramp.h"

namespace benchsieve::trend {
namespace {

// In units of the variance: by how much a model with one more free place must fit better to be
// believed, and by how much a place of a step may fit worse and still be the true one.
constexpr double kClearlyBetter = 9;
constexpr double kNearlyAsGood = 7.4;
// Steps are commoner than slopes, and so win a near draw.
constexpr double kSomewhatBetter = 2;

class ShapeFinder {
 public:
  ShapeFinder(const Track& track, const Sums& sums, const Levels& levels, const Suite& suite,
              Run place, Series& series)
      : track_(track),
        sums_(sums),
        levels_(levels),
        segments_(levels.segments),
        suite_(suite),
        offset_(place.begin),
        series_(series) {
    for (const Run segment : segments_) medians_.push_back(MedianOf(segment));
    // The levels of a slope leave a sawtooth, which is no correlation of the noise.
    variance_ = levels.residue.variance * Inflation(suite.correlation(), track.size());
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
  double MedianOf(Run run) const {
    return LevelOf(Run{offset_ + run.begin, offset_ + run.end}.Of(series_.readings));
  }

  Run Around(size_t next) const { return {segments_[next - 1].begin, segments_[next].end}; }

  // True if the nearest readings pass straight through a bound, whatever shape the rest has.
  bool IsMidSlope(size_t next) const {
    const size_t at = segments_[next].begin;
    const Run near = {at - std::min(kLeastRamp, segments_[next - 1].size()),
                      at + std::min(kLeastRamp, segments_[next].size())};
    const double variance =
        track_.noise() * track_.noise() * Inflation(suite_.correlation(), near.size());
    return FitRamp(sums_, near, near.begin, near.end - 1).scatter <
           sums_.Scatter(near, at) - kClearlyBetter * variance;
  }

  // True if one slope describes the segments around a bound better than their steps do.
  bool IsGradual(size_t next) const {
    if (IsMidSlope(next)) return true;
    constexpr size_t kReach = 2;  // In segments, to each side.
    for (size_t first = next - std::min(next, kReach); first < next; ++first) {
      double stairs = 0;
      for (size_t i = first; i < std::min(next + kReach, segments_.size()); ++i) {
        stairs += sums_.Scatter(segments_[i]);
        if (i < next) continue;
        // Each step but the first is a freedom that the line lacks, and the corners are another.
        const double bar = stairs + static_cast<double>(i - first - 1) * kClearlyBetter * variance_;
        const Run run = {segments_[first].begin, segments_[i].end};
        if (FitRamp(sums_, run, run.begin, run.end - 1).scatter <
                bar - kSomewhatBetter * variance_ ||
            BestRamp(sums_, run).scatter < bar - kClearlyBetter * variance_) {
          return true;
        }
      }
    }
    return false;
  }

  void AddStep(size_t next) {
    const Run run = Around(next);
    const size_t at = segments_[next].begin;
    const double most = sums_.Scatter(run, at) + kNearlyAsGood * variance_;
    size_t earliest = run.begin + 1;
    size_t latest = run.end - 1;
    while (earliest < at && sums_.Scatter(run, earliest) > most) ++earliest;
    while (latest > at && sums_.Scatter(run, latest) > most) --latest;
    Add({.at = at,
         .end = at,
         .earliest = earliest,
         .latest = latest,
         .before = medians_[next - 1],
         .after = medians_[next]});
  }

  void AddTail() {
    const size_t at = track_.size() - levels_.tail;
    const Run tail = {at, track_.size()};
    // After creep the level is where that ended, and not the median of its last segment.
    const double before = series_.outline.back().value;
    const double after = MedianOf(tail);
    if (PassesThreshold(series_, before, after)) {
      Add({.at = at, .end = at, .earliest = at, .latest = at, .before = before, .after = after});
    }
    Draw(tail.begin, after);
    Draw(tail.end - 1, after);
  }

  // Beside creep a segment's median lies up the slope, and a part of the change would count twice.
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
        const auto knot = std::ranges::lower_bound(series_.outline, change.at, {}, &Knot::reading);
        if (is_creep(i - 1)) change.before = std::prev(knot)->value;
        if (is_creep(i + 1)) change.after = knot->value;
        if (!PassesThreshold(series_, change.before, change.after)) continue;
      }
      kept.push_back(std::move(change));
    }
    changes = std::move(kept);
  }

  // `stretch` counts segments with no step between them. It is cut where it turns around, and each
  // leg is either creep or drawn as it is.
  void AddStretch(Run stretch) {
    // One sharp shift that is too small for a step is no creep either.
    const bool may_creep = stretch.size() != 2 || IsGradual(stretch.begin + 1);
    size_t first = stretch.begin;
    size_t begin = segments_[first].begin;
    while (true) {
      const size_t turn = NextTurn({first, stretch.end});
      const bool is_last = turn == stretch.end;
      const size_t end = is_last ? segments_[stretch.end - 1].end
                                 : (segments_[turn].begin + segments_[turn].end) / 2;
      const Run leg = {begin, end};
      if (!may_creep || (!AddCreep(leg) && !AddCreepAndReturn(leg))) DrawLevels(leg);
      if (is_last) return;
      first = turn;
      begin = end;
    }
  }

  // The first segment that the level reaches by more than the threshold and then leaves, the way it
  // came, by as much; or the end of `stretch`.
  size_t NextTurn(Run stretch) const {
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

  // A line, unless corners fit clearly better. Nothing if it stays within the threshold.
  std::optional<Ramp> RampOf(Run run) const {
    if (run.size() <= kLeastRamp) return std::nullopt;
    const Ramp line = FitRamp(sums_, run, run.begin, run.end - 1);
    const Ramp bent = BestRamp(sums_, run);
    // A slope that no level was found in has swollen the variance.
    const double variance = std::min(variance_, VarianceAround(bent, run));
    const Ramp& ramp = bent.scatter < line.scatter - kClearlyBetter * variance ? bent : line;
    if (!PassesThreshold(series_, track_.ValueOf(ramp.from), track_.ValueOf(ramp.to))) {
      return std::nullopt;
    }
    return ramp;
  }

  double VarianceAround(const Ramp& ramp, Run run) const {
    return std::max(kLeastNoise * kLeastNoise, ramp.scatter / static_cast<double>(run.size() - 4)) *
           Inflation(suite_.correlation(), track_.size());
  }

  bool AddCreep(Run run) {
    const std::optional<Ramp> ramp = RampOf(run);
    if (!ramp) return false;
    const Ramp line = FitRamp(sums_, run, run.begin, run.end - 1);
    if (!HoldsShift(run) && !IsBeyondNoise(line, run) && !IsBeyondNoise(*ramp, run)) return false;
    AddRamp(*ramp, run);
    return true;
  }

  // A rise and its fall hide each other from one ramp, and from levels if they are steep.
  bool AddCreepAndReturn(Run run) {
    const std::span<const double> values = run.Of(track_.clean());
    const double ends = (values.front() + values.back()) / 2;
    const auto peak =
        std::ranges::max_element(values, {}, [&](double value) { return std::abs(value - ends); });
    const size_t turn = run.begin + (peak - values.begin());
    const Run out = {run.begin, turn};
    const Run back = {turn, run.end};
    const std::optional<Ramp> first = RampOf(out);
    const std::optional<Ramp> second = first ? RampOf(back) : std::nullopt;
    if (!first || !second || !IsBeyondNoise(*first, out) || !IsBeyondNoise(*second, back))
      return false;
    AddRamp(*first, out);
    AddRamp(*second, back);
    return true;
  }

  // A slope that goes on to the end leaves its last readings far from any level, but is no step.
  std::optional<Ramp> ThroughTail(const Ramp& ramp, Run run) const {
    if (levels_.tail == 0 || run.end != segments_.back().end) return std::nullopt;
    if (run.end - ramp.top > kLeastRamp) return std::nullopt;
    const std::vector<double>& raw = track_.raw();
    const double slope = (ramp.to - ramp.from) / static_cast<double>(ramp.top - ramp.foot);
    const double deviation = std::min(track_.noise(), std::sqrt(VarianceAround(ramp, run)));
    const double onward = (raw[run.end] - raw[run.end - 1]) * (slope > 0 ? 1 : -1);
    const double room = 3 * std::numbers::sqrt2 * deviation;
    if (onward < -room || onward > std::abs(slope) + room) return std::nullopt;
    std::vector<double> values = track_.clean();
    std::copy(raw.end() - 2, raw.end(), values.end() - 2);
    return FitRamp(Sums(values), {run.begin, values.size()}, ramp.foot, values.size() - 1);
  }

  void AddRamp(Ramp ramp, Run run) {
    if (const std::optional<Ramp> longer = ThroughTail(ramp, run)) {
      ramp = *longer;
      run.end = track_.size();
      tail_is_creep_ = true;
    }
    const double before = track_.ValueOf(ramp.from);
    const double after = track_.ValueOf(ramp.to);
    const size_t at = ramp.foot + 1;
    Add({.kind = Change::Kind::kCreep,
         .at = at,
         .end = ramp.top,
         .earliest = at,
         .latest = at,
         .before = before,
         .after = after});
    for (const size_t corner : {run.begin, ramp.foot, ramp.top, run.end - 1}) {
      Draw(corner, track_.ValueOf(ramp.At(corner)));
    }
  }

  bool HoldsShift(Run run) const {
    return std::ranges::any_of(segments_, [&](Run segment) {
      return segment.begin > run.begin && segment.begin < run.end;
    });
  }

  // Against the raw values: outliers in a row, which cleaning leaves, must not pass for a slope.
  bool IsBeyondNoise(const Ramp& ramp, Run run) const {
    std::vector<double> residuals;
    for (size_t i = run.begin; i < run.end; ++i) residuals.push_back(track_.raw()[i] - ramp.At(i));
    // Corners could have been anywhere.
    const bool is_bent = ramp.top - ramp.foot + 1 < run.size();
    const auto places = static_cast<double>(track_.size());
    // A short slope at an edge also fits a few outliers, but not closely.
    const Run slope = {ramp.foot - run.begin, ramp.top + 1 - run.begin};
    double squares = 0;
    for (const double residual : slope.Of(residuals)) squares += residual * residual;
    const double misfit = std::sqrt(squares / static_cast<double>(slope.size()));
    if (is_bent && 8 * misfit > std::abs(ramp.to - ramp.from)) return false;
    const Residue residue = ResidueOf(residuals, is_bent ? 4 : 2, suite_);
    const double explained = sums_.Scatter(run) - ramp.scatter;
    const double critical = suite_.Critical(is_bent ? places * places : places, residue.freedom);
    return explained >
           critical * critical * residue.variance * Inflation(residue.correlation, run.size());
  }

  void DrawLevels(Run run) {
    for (size_t i = 0; i < segments_.size(); ++i) {
      if (segments_[i].end <= run.begin || segments_[i].begin >= run.end) continue;
      Draw(std::max(segments_[i].begin, run.begin), medians_[i]);
      Draw(std::min(segments_[i].end, run.end) - 1, medians_[i]);
    }
  }

  void Draw(size_t index, double value) { series_.outline.push_back({offset_ + index, value}); }

  void Add(Change change) {
    for (size_t* place : {&change.at, &change.end, &change.earliest, &change.latest}) {
      *place += offset_;
    }
    series_.changes.push_back(std::move(change));
  }

  const Track& track_;
  const Sums& sums_;
  const Levels& levels_;
  const std::vector<Run>& segments_;
  const Suite& suite_;
  size_t offset_;
  Series& series_;
  std::vector<double> medians_;  // By segment, in the unit of the readings.
  double variance_ = 0;
  bool tail_is_creep_ = false;
};

}  // namespace

bool PassesThreshold(const Series& series, double before, double after) {
  const auto [low, high] = std::minmax(before, after);
  return RisesPastThreshold(low, high, series.threshold, series.unit);
}

double LevelOf(std::span<const Reading> readings) {
  return QuantileOfMember(readings, 0.5, &Reading::median);
}

void AddShapes(const Track& track, const Sums& sums, const Levels& levels, const Suite& suite,
               Run place, Series& series) {
  ShapeFinder(track, sums, levels, suite, place, series).Find();
}

}  // namespace benchsieve::trend
