#include "trend/ramp.h"

#include <algorithm>

namespace benchsieve::trend {

double Ramp::At(size_t index) const {
  const size_t climbed = std::clamp(index, foot, top) - foot;
  return from + (to - from) * static_cast<double>(climbed) / static_cast<double>(top - foot);
}

// A regression on the height h, which is 0 up to the foot and 1 from the top.
Ramp FitRamp(const Sums& sums, Run run, size_t foot, size_t top) {
  const auto count = static_cast<double>(run.size());
  const auto length = static_cast<double>(top - foot);
  const auto plateau = static_cast<double>(run.end - top);
  const Run slope = {foot, top};
  const double heights = (length - 1) / 2 + plateau;
  const double squares = (length - 1) * (2 * length - 1) / (6 * length) + plateau;
  const double products =
      (sums.Weighted(slope) - static_cast<double>(foot) * sums.Total(slope)) / length +
      sums.Total({top, run.end});

  const double covariance = products - heights * sums.Mean(run);
  const double rise = covariance / (squares - heights * heights / count);
  const double from = sums.Mean(run) - rise * heights / count;
  return {foot, top, from, from + rise, std::max(0.0, sums.Scatter(run) - rise * covariance)};
}

// A coarse grid, then ever finer moves of the corners.
Ramp BestRamp(const Sums& sums, Run run) {
  constexpr size_t kGridLines = 16;
  Ramp best = FitRamp(sums, run, run.begin, run.end - 1);
  const auto improves = [&](size_t foot, size_t top) {
    if (foot < run.begin || top >= run.end || foot >= top || top - foot < kLeastRamp) return false;
    const Ramp ramp = FitRamp(sums, run, foot, top);
    if (ramp.scatter >= best.scatter) return false;
    best = ramp;
    return true;
  };
  const size_t spacing = std::max<size_t>(1, run.size() / kGridLines);
  for (size_t foot = run.begin; foot < run.end; foot += spacing) {
    for (size_t top = run.end - 1; top > foot; top -= std::min(top, spacing)) improves(foot, top);
  }
  for (size_t move = spacing; move > 0;) {
    const size_t foot = best.foot;
    const size_t top = best.top;
    const bool moved = improves(foot - move, top) || improves(foot + move, top) ||
                       improves(foot, top - move) || improves(foot, top + move) ||
                       improves(foot - move, top - move) || improves(foot + move, top + move);
    if (!moved) move /= 2;
  }
  return best;
}

}  // namespace benchsieve::trend
