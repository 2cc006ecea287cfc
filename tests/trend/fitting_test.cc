// The partition and the ramp, against slow and obvious twins.

#include <algorithm>
#include <numeric>

#include "gmock/gmock.h"
#include "stats/partition.h"
#include "tests/trend/simulation.h"
#include "trend/ramp.h"

namespace benchsieve::trend {
namespace {

double CostOf(std::span<const double> values, const std::vector<size_t>& bounds, double penalty) {
  double cost = 0;
  for (size_t i = 1; i < bounds.size(); ++i) {
    const auto segment = values.subspan(bounds[i - 1], bounds[i] - bounds[i - 1]);
    const double mean =
        std::accumulate(segment.begin(), segment.end(), 0.0) / static_cast<double>(segment.size());
    for (const double value : segment) cost += (value - mean) * (value - mean);
    cost += penalty;
  }
  return cost;
}

bool HasSegmentsOf(const std::vector<size_t>& bounds, size_t least_size) {
  const auto is_short = [&](size_t begin, size_t end) { return end < begin + least_size; };
  return std::ranges::adjacent_find(bounds, is_short) == bounds.end();
}

// Segmentation that jump now and then. Rounding makes ties.
std::vector<double> JumpyValues(size_t size, bool rounded, Dice& dice) {
  std::vector<double> values;
  double level = 0;
  while (values.size() < size) {
    if (dice.Uniform() < 0.15) level += 3 * dice.Normal();
    const double value = level + dice.Normal();
    values.push_back(rounded ? std::round(value / 2) : value);
  }
  return values;
}

TEST(PartitionTest, IsTheBestOfAllPartitions) {
  Dice dice(1);
  for (int trial = 0; trial < 300; ++trial) {
    const size_t least_size = dice.Index(1, 4);
    const std::vector<double> values = JumpyValues(dice.Index(least_size, 12), trial % 2, dice);
    const double penalty = dice.Uniform(0.01, 6);
    double least = INFINITY;
    for (size_t cuts = 0; cuts < size_t{1} << (values.size() - 1); ++cuts) {
      std::vector<size_t> bounds = {0};
      for (size_t i = 1; i <= values.size(); ++i) {
        if (i == values.size() || (cuts >> (i - 1) & 1) != 0) bounds.push_back(i);
      }
      if (HasSegmentsOf(bounds, least_size))
        least = std::min(least, CostOf(values, bounds, penalty));
    }
    const std::vector<size_t> found = BestPartition(values, penalty, least_size);
    ASSERT_EQ(found.front(), 0);
    ASSERT_EQ(found.back(), values.size());
    ASSERT_TRUE(HasSegmentsOf(found, least_size));
    ASSERT_NEAR(CostOf(values, found, penalty), least, 1e-9) << testing::PrintToString(values);
  }
}

TEST(PartitionTest, PruningLosesNothingOnLongSeries) {
  Dice dice(2);
  for (int trial = 0; trial < 12; ++trial) {
    const std::vector<double> values = JumpyValues(120, trial % 2, dice);
    const double penalty = dice.Uniform(1, 40);
    std::vector<double> best(values.size() + 1, INFINITY);
    best[0] = 0;
    for (size_t end = 3; end <= values.size(); ++end) {
      for (size_t start = 0; start + 3 <= end; ++start) {
        best[end] = std::min(best[end], best[start] + CostOf(values, {start, end}, penalty));
      }
    }
    EXPECT_NEAR(CostOf(values, BestPartition(values, penalty, 3), penalty), best.back(), 1e-7);
  }
}

TEST(RampTest, SolvesTheNormalEquations) {
  Dice dice(3);
  const std::vector<double> values = JumpyValues(40, /*rounded=*/false, dice);
  std::vector<double> weights(values.size(), 1);
  std::fill_n(weights.begin(), 15, 0.04);
  const Slice slice = {4, 37};
  for (size_t foot = slice.begin; foot < slice.end; foot += 3) {
    for (size_t top = foot + 1; top < slice.end; top += 2) {
      const Ramp ramp = FitRamp(PrefixSums(values, weights), slice, foot, top);
      const Ramp height = {foot, top, 0, 1};
      double total = 0, along_height = 0, squared_error = 0;
      for (size_t i = slice.begin; i < slice.end; ++i) {
        const double residual = values[i] - ramp.At(i);
        total += weights[i] * residual;
        along_height += weights[i] * residual * height.At(i);
        squared_error += weights[i] * residual * residual;
      }
      EXPECT_NEAR(total, 0, 1e-9);
      EXPECT_NEAR(along_height, 0, 1e-9);
      EXPECT_NEAR(ramp.squared_error, squared_error, 1e-8);
    }
  }
}

TEST(RampTest, FindsTheCornersOfAPerfectOne) {
  for (const Ramp truth : {Ramp{0, 199, 1, 2}, Ramp{37, 81, 0, -1}, Ramp{170, 199, 3, 4}}) {
    std::vector<double> values(200);
    for (size_t i = 0; i < values.size(); ++i) values[i] = truth.At(i);
    const Ramp found = BestRamp(PrefixSums(values), {0, values.size()});
    EXPECT_EQ(std::pair(found.foot, found.top), std::pair(truth.foot, truth.top));
    EXPECT_NEAR(found.to - found.from, truth.to - truth.from, 1e-9);
  }
}

}  // namespace
}  // namespace benchsieve::trend
