#include "trend/noise_periods.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "stats/partition.h"
#include "trend/noise.h"

namespace benchsieve::trend {
namespace {

constexpr size_t kBlock = 4;  // Periods are proposed in blocks of this many values.
constexpr size_t kLeastBlocks = 2;
constexpr size_t kLeastPeriod = 6;
constexpr double kLeastRatio = 1.8;  // A smaller difference in noise does little harm.
constexpr double kDoubt =
    6;  // In log-likelihood: a bound that is this much worse may be the true one.
constexpr double kLikelyZ = 2.8;
constexpr double kCertainZ = 4.4;

class PeriodFinder {
 public:
  PeriodFinder(std::span<const double> values, double least_noise)
      : values_(values), least_noise_(least_noise), bends_(values.size() - 2) {
    for (size_t i = 0; i < bends_.size(); ++i) {
      bends_[i] = std::abs(values[i] - 2 * values[i + 1] + values[i + 2]) / std::sqrt(6.0);
    }
  }

  // On a log scale a change of noise is a shift of level, and a step or an outlier is a small bump.
  std::vector<Slice> Propose() const {
    std::vector<double> blocks(bends_.size() / kBlock);
    for (size_t i = 0; i < blocks.size(); ++i) {
      double product = 1;
      for (const double bend : std::span(bends_).subspan(i * kBlock, kBlock)) {
        product *= std::max(bend, least_noise_);
      }
      blocks[i] = std::log(product) / kBlock;
    }
    constexpr double kPenalty = 1.3;  // About three times the variance of a block of normal noise.
    std::vector<Slice> periods;
    for (const size_t bound : BestPartition(blocks, kPenalty, kLeastBlocks)) {
      if (bound == 0) continue;
      periods.push_back({periods.empty() ? 0 : periods.back().end, bound * kBlock + 1});
    }
    periods.back().end = values_.size();
    return periods;
  }

  // Joins neighbours, the most alike first, until all differ by more than `least_z`.
  std::vector<Slice> JoinAlike(std::vector<Slice> periods, double least_z) const {
    std::vector<double> contrasts(periods.size(), INFINITY);  // Each with the period before it.
    const auto update = [&](size_t i) {
      if (i == 0 || i >= periods.size()) return;
      PlaceBound(periods[i - 1], periods[i]);
      contrasts[i] = Contrast(periods[i - 1], periods[i]);
    };
    for (size_t i = 1; i < periods.size(); ++i) update(i);
    while (true) {
      const auto weakest = std::ranges::min_element(contrasts);
      if (*weakest > least_z) return periods;
      const auto i = weakest - contrasts.begin();
      periods[i - 1].end = periods[i].end;
      periods.erase(periods.begin() + i);
      contrasts.erase(weakest);
      update(i - 1);
      update(i);
    }
  }

  // A noisy value that is taken for a quiet one would weigh far too much, so the values whose
  // period is in doubt go to the noisier one.
  std::vector<Slice> WidenNoisy(std::vector<Slice> periods) const {
    for (size_t i = 1; i < periods.size(); ++i) PlaceBound(periods[i - 1], periods[i], kDoubt);
    return periods;
  }

 private:
  double NoiseIn(Slice period) const {
    const std::span<const double> bends = Slice{period.begin, period.end - 2}.Of(bends_);
    return std::max(least_noise_, RobustDeviation(bends));
  }

  // Returns how far a value is from the one before it, scaled to the noise of one value.
  double JumpTo(size_t index) const {
    return std::abs(values_[index] - values_[index - 1]) / std::numbers::sqrt2;
  }

  // Moves the bound between two periods to its most likely place, and then into the quieter period
  // as far as `slack` in log-likelihood allows. A jump is noisy if either of its values is, so the
  // value between the last jump of one kind and the first of the other is quiet.
  void PlaceBound(Slice& left, Slice& right, double slack = 0) const {
    const double left_noise = NoiseIn(left);
    const double right_noise = NoiseIn(right);
    // The cost is capped, or a real step would pull all the quiet values before it into the noise.
    const auto cost = [](double jump, double noise) {
      constexpr double kMostCost = 14;
      return std::log(noise) + std::min(kMostCost, jump * jump / (2 * noise * noise));
    };
    const bool is_calming = left_noise > right_noise;
    const size_t first = left.begin + kLeastPeriod;
    std::vector<double> totals;
    for (size_t bound = first; bound + kLeastPeriod <= right.end; ++bound) {
      const double jump = JumpTo(is_calming ? bound : bound - 1);
      totals.push_back((totals.empty() ? 0 : totals.back()) + cost(jump, left_noise) -
                       cost(jump, right_noise));
    }
    const double most = std::ranges::min(totals) + slack;
    size_t offset = is_calming ? totals.size() - 1 : 0;
    while (totals[offset] > most) is_calming ? --offset : ++offset;
    left.end = right.begin = first + offset;
  }

  // Returns the z of a test that compares the shares of small jumps in two periods. It assumes no
  // distribution, because a series with two modes has calm stretches that a test of variances
  // would find highly significant.
  double Contrast(Slice left, Slice right) const {
    const auto [low, high] = std::minmax({NoiseIn(left), NoiseIn(right)});
    if (high < kLeastRatio * low) return 0;
    // At this size, a jump is equally likely to come from either noise.
    const double small =
        low * std::sqrt(2 * std::log(high / low) / (1 - low * low / (high * high)));
    const auto count_small = [&](Slice period) {
      double count = 0;
      for (size_t i = period.begin + 1; i < period.end; ++i) count += JumpTo(i) < small;
      return std::pair(count, static_cast<double>(period.size() - 1));
    };
    const auto [left_small, left_all] = count_small(left);
    const auto [right_small, right_all] = count_small(right);
    const double share = (left_small + right_small) / (left_all + right_all);
    // A step and an outlier make three large jumps between them, and are no period of noise.
    if (share == 0 || std::max(left_all - left_small, right_all - right_small) < 4) return 0;
    // Yates's correction keeps a short period from seeming more certain than it is.
    const double scale = 1 / left_all + 1 / right_all;
    return (std::abs(left_small / left_all - right_small / right_all) - scale / 2) /
           std::sqrt(share * (1 - share) * scale);
  }

  std::span<const double> values_;
  double least_noise_;
  // The absolute second differences, scaled to the noise of one value. They ignore slopes.
  std::vector<double> bends_;
};

}  // namespace

NoisePeriods FindNoisePeriods(std::span<const double> values, double least_noise) {
  // The last values may be the start of a step, and so are no evidence of noise.
  constexpr size_t kUnused = 3;
  if (values.size() < 2 * kLeastBlocks * kBlock + 2 + kUnused) {
    const std::vector<Slice> all = {{0, values.size()}};
    return {all, all};
  }
  const PeriodFinder finder(values.first(values.size() - kUnused), least_noise);
  const std::vector<Slice> likely = finder.JoinAlike(finder.Propose(), kLikelyZ);
  NoisePeriods found = {finder.WidenNoisy(finder.JoinAlike(likely, kCertainZ)),
                        finder.WidenNoisy(likely)};
  found.certain.back().end = found.likely.back().end = values.size();
  return found;
}

}  // namespace benchsieve::trend
