#include "trend/ramp.h"

#include <algorithm>

namespace benchsieve::trend {

double Ramp::At(size_t index) const {
  const size_t climbed = std::clamp(index, foot, top) - foot;
  return from + (to - from) * static_cast<double>(climbed) / static_cast<double>(top - foot);
}

// This is a linear regression on a height that is 0 up to the foot and rises to 1 at the top.
Ramp FitRamp(const PrefixSums& sums, Slice slice, size_t foot, size_t top) {
  const double count = sums.Weight(slice);
  const auto length = static_cast<double>(top - foot);
  const auto start = static_cast<double>(foot);
  const PrefixSums::Totals slope = sums.Over({foot, top});
  const PrefixSums::Totals plateau = sums.Over({top, slice.end});
  const double heights = (slope.wi - start * slope.w) / length + plateau.w;
  const double squares =
      (slope.wii - start * (2 * slope.wi - start * slope.w)) / (length * length) + plateau.w;
  const double products = (slope.wiv - start * slope.wv) / length + plateau.wv;

  const double covariance = products - heights * sums.Mean(slice);
  const double rise = covariance / (squares - heights * heights / count);
  const double from = sums.Mean(slice) - rise * heights / count;
  return {foot, top, from, from + rise,
          std::max(0.0, sums.SquaredError(slice) - rise * covariance)};
}

// Tries the corners on a coarse grid, and then moves the best pair in ever smaller steps.
Ramp BestRamp(const PrefixSums& sums, Slice slice) {
  constexpr size_t kGridLines = 16;
  Ramp best = FitRamp(sums, slice, slice.begin, slice.end - 1);
  const auto improves = [&](size_t foot, size_t top) {
    if (foot < slice.begin || top >= slice.end || foot >= top || top - foot < kLeastRamp)
      return false;
    const Ramp ramp = FitRamp(sums, slice, foot, top);
    if (ramp.squared_error >= best.squared_error) return false;
    best = ramp;
    return true;
  };
  const size_t spacing = std::max<size_t>(1, slice.size() / kGridLines);
  for (size_t foot = slice.begin; foot < slice.end; foot += spacing) {
    for (size_t top = slice.end - 1; top > foot; top -= std::min(top, spacing)) improves(foot, top);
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
