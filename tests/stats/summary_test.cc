#include "stats/summary.h"

#include <cmath>

#include "gmock/gmock.h"
#include "stats/correction.h"

namespace benchsieve {
namespace {

using Sample = std::vector<double>;
using testing::DoubleNear;
using testing::Pointwise;

TEST(Summary, Centres) {
  EXPECT_EQ(Median(Sample{1, 2, 9}), 2);
  EXPECT_EQ(Median(Sample{1, 2, 3, 9}), 2.5);
  EXPECT_EQ(Median(Sample{-1.5e308, 1.5e308}), 0);
  EXPECT_EQ(Quantile(Sample{0, 10, 20}, 0.75), 15);
  EXPECT_EQ(Mode(Sample{1, 2, 2, 3, 3}), 2);
  EXPECT_DOUBLE_EQ(Geomean(Sample{2, 4, 8}).value_or(0), 4);
  EXPECT_EQ(Geomean(Sample{2, 0}), std::nullopt);
  EXPECT_EQ(Geomean({}), std::nullopt);
}

TEST(MedianInterval, HasTheUsualRanks) {
  const size_t cases[][3] = {{6, 1, 6},    {10, 2, 9},   {20, 6, 15},  {24, 8, 18},
                             {30, 10, 21}, {50, 18, 32}, {100, 40, 60}};
  for (const auto& [size, low, high] : cases) {
    const IndexRange range = MedianInterval(size, 0.95).value_or(IndexRange());
    EXPECT_EQ(std::pair(range.low + 1, range.high + 1), std::pair(low, high)) << size;
  }
  EXPECT_FALSE(MedianInterval(5, 0.95));
  EXPECT_FALSE(MedianInterval(1, 0));
  EXPECT_FALSE(MedianInterval(1000, 1));
}

TEST(MedianInterval, CoversAsPromisedAndIsNoWiderThanNeeded) {
  Sample chances = {1};  // A row of Pascal's triangle, scaled to sum to 1.
  for (size_t size = 1; size <= 200; ++size) {
    chances.push_back(0);
    for (size_t k = size; k > 0; --k) chances[k] = (chances[k] + chances[k - 1]) / 2;
    chances[0] /= 2;
    const double slack = size <= 30 ? 0 : 0.002;  // For the normal approximation.
    for (const double confidence : {0.6, 0.9, 0.95, 0.99}) {
      const std::optional<IndexRange> range = MedianInterval(size, confidence);
      if (!range) {
        EXPECT_LT(1 - 2 * chances[0], confidence) << size;
        continue;
      }
      double coverage = 0;
      for (size_t k = range->low + 1; k <= range->high; ++k) coverage += chances[k];
      EXPECT_GE(coverage + slack, confidence) << size;
      EXPECT_LT(coverage - std::min(chances[range->low + 1], chances[range->high]),
                confidence + slack);
    }
  }
}

TEST(Correction, StepsAndStaysMonotonic) {
  const Sample p = {0.01, 0.04, 0.03, 0.005, 0.6, 0.7};
  EXPECT_THAT(AdjustHolm(p), Pointwise(DoubleNear(1e-15), Sample{0.05, 0.12, 0.12, 0.03, 1, 1}));
  EXPECT_THAT(AdjustBenjaminiHochberg(p),
              Pointwise(DoubleNear(1e-15), Sample{0.03, 0.06, 0.06, 0.03, 0.7, 0.7}));
}

}  // namespace
}  // namespace benchsieve
