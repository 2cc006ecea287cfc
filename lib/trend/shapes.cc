#include "trend/shapes.h"

#include <algorithm>
#include <cmath>

#include "gate/exact_rule.h"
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
    if (levels_.tail > 0) AddTail();
  }

 private:
  double MedianOf(Run run) const {
    return LevelOf(Run{offset_ + run.begin, offset_ + run.end}.Of(series_.readings));
  }

  Run Around(size_t next) const { return {segments_[next - 1].begin, segments_[next].end}; }

  // True if one slope describes the segments around a bound better than their steps do.
  bool IsGradual(size_t next) const {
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
      if (!may_creep || !AddCreep({begin, end})) DrawLevels({begin, end});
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

  bool AddCreep(Run run) {
    if (run.size() <= kLeastRamp) return false;
    const Ramp line = FitRamp(sums_, run, run.begin, run.end - 1);
    const Ramp bent = BestRamp(sums_, run);
    const Ramp& ramp = bent.scatter < line.scatter - kClearlyBetter * variance_ ? bent : line;
    const double before = track_.ValueOf(ramp.from);
    const double after = track_.ValueOf(ramp.to);
    if (!PassesThreshold(series_, before, after)) return false;
    if (!HoldsShift(run) && !IsBeyondNoise(line, run)) return false;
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
    return true;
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
    const Residue residue = ResidueOf(residuals, 2, suite_);
    const double explained = sums_.Scatter(run) - ramp.scatter;
    const double critical = suite_.Critical(static_cast<double>(track_.size()), residue.freedom);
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
};

}  // namespace

bool PassesThreshold(const Series& series, double before, double after) {
  const auto [low, high] = std::minmax(before, after);
  return ApplyExactRule({low, low, low}, {high, high, high}, series.threshold, series.unit) ==
         Verdict::kRegressed;
}

double LevelOf(std::span<const Reading> readings) {
  return QuantileOfMember(readings, 0.5, &Reading::median);
}

void AddShapes(const Track& track, const Sums& sums, const Levels& levels, const Suite& suite,
               Run place, Series& series) {
  ShapeFinder(track, sums, levels, suite, place, series).Find();
}

}  // namespace benchsieve::trend
