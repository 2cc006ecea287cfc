#include "stats/mann_whitney.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>

#include "gtest/gtest.h"
#include "stats/hodges_lehmann.h"

namespace benchsieve {
namespace {

using Sample = std::vector<double>;

// Tries every way to pick the first sample from the pooled values.
double EnumeratedP(const Sample& a, const Sample& b) {
  Sample pool = a;
  pool.insert(pool.end(), b.begin(), b.end());
  const auto twice_u = [&](const std::vector<char>& in_a) {
    int sum = 0;
    for (size_t i = 0; i < pool.size(); ++i) {
      for (size_t j = 0; in_a[i] != 0 && j < pool.size(); ++j) {
        if (in_a[j] == 0) sum += pool[i] > pool[j] ? 2 : pool[i] == pool[j] ? 1 : 0;
      }
    }
    return sum;
  };
  std::vector<char> in_a(pool.size());
  std::fill_n(in_a.begin(), a.size(), 1);
  const int seen = twice_u(in_a);
  double splits = 0, at_most = 0, at_least = 0;
  do {
    const int u = twice_u(in_a);
    ++splits;
    at_most += u <= seen ? 1 : 0;
    at_least += u >= seen ? 1 : 0;
  } while (std::prev_permutation(in_a.begin(), in_a.end()));
  return std::min(1.0, 2 * std::min(at_most, at_least) / splits);
}

// Calls `visit` for every pattern of ties and ranks with up to `room` more values.
template <typename Visit>
void ForEachPattern(Sample a, Sample b, size_t room, const Visit& visit) {
  if (!a.empty() && !b.empty()) visit(a, b);
  const auto value = static_cast<double>(a.size() + b.size());
  for (size_t to_a = 0; to_a <= room; ++to_a) {
    for (size_t to_b = to_a == 0 ? 1 : 0; to_a + to_b <= room; ++to_b) {
      Sample more_a = a, more_b = b;
      more_a.insert(more_a.end(), to_a, value);
      more_b.insert(more_b.end(), to_b, value);
      ForEachPattern(more_a, more_b, room - to_a - to_b, visit);
    }
  }
}

Sample Steps(double first, size_t count) {
  Sample sample(count);
  std::iota(sample.begin(), sample.end(), first);
  return sample;
}

Sample RandomSample(std::mt19937& random, size_t size, unsigned levels) {
  Sample sample(size);
  for (double& value : sample) value = static_cast<double>(1 + random() % levels);
  std::ranges::sort(sample);
  return sample;
}

TEST(MannWhitney, EqualsEnumerationForEverySamplePairOfUpToEightValues) {
  MannWhitney test;
  int patterns = 0;
  ForEachPattern({}, {}, 8, [&](const Sample& a, const Sample& b) {
    ++patterns;
    const double p = test.PValue(a, b);
    ASSERT_EQ(p, EnumeratedP(a, b)) << testing::PrintToString(a) << testing::PrintToString(b);
    ASSERT_EQ(p, test.PValue(b, a));
  });
  EXPECT_GT(patterns, 10000);
}

TEST(MannWhitney, EqualsEnumerationForLargerRandomSamples) {
  std::mt19937 random(1);
  MannWhitney test;
  for (unsigned i = 0; i < 40; ++i) {
    const Sample a = RandomSample(random, i % 4 == 0 ? 25 : 4 + random() % 4, 2 + i);
    const Sample b = RandomSample(random, i % 4 == 0 ? 2 : 4 + random() % 4, 2 + i);
    EXPECT_EQ(test.PValue(a, b), EnumeratedP(a, b));
    EXPECT_EQ(test.PValue(b, a), EnumeratedP(a, b));
  }
}

// The expected values are from scipy.stats.mannwhitneyu.
TEST(MannWhitney, AgreesWithScipyOnLargeSamples) {
  MannWhitney test;
  Sample mostly_fives(26, 5);
  std::fill_n(mostly_fives.rbegin(), 4, 6);
  EXPECT_NEAR(test.PValue(Sample(26, 5), mostly_fives), 0.041178302393656274, 1e-14);
  EXPECT_NEAR(test.PValue(Steps(0, 60), Steps(10.5, 55)), 0.017466219103968242, 1e-14);
  EXPECT_NEAR(test.PValue(Steps(0, 50), Steps(7.5, 50)), 0.016450137297190096, 1e-14);
  EXPECT_NEAR(test.PValue(Steps(100, 60), Steps(0, 60)) / 3.5565709749847226e-21, 1, 1e-12);
}

// Published tables give the greatest U that is significant, which is one less.
TEST(MannWhitney, CriticalCountsMatchTheTables) {
  MannWhitney test;
  EXPECT_EQ(test.CriticalCount(3, 3, 0.025), 0);
  EXPECT_EQ(test.CriticalCount(3, 3, (1 - 0.9) / 2), 1);
  EXPECT_EQ(test.CriticalCount(5, 8, 0.025), 7);
  EXPECT_EQ(test.CriticalCount(10, 10, 0.025), 24);
  EXPECT_EQ(test.CriticalCount(20, 20, 0.025), 128);
  EXPECT_EQ(test.CriticalCount(20, 20, 0.005), 106);
  EXPECT_EQ(test.CriticalCount(100, 100, 0), 0);
}

TEST(HodgesLehmann, EqualsOrderStatisticsOfAllLogDifferences) {
  std::mt19937 random(2);
  MannWhitney test;
  for (unsigned i = 0; i < 60; ++i) {
    const Sample base = RandomSample(random, 4 + random() % 60, 3 + i * i);
    const Sample next = RandomSample(random, 4 + random() % 9, 3 + i * i);
    Sample logs;
    for (const double x : base) {
      for (const double y : next) logs.push_back(std::log(y) - std::log(x));
    }
    std::ranges::sort(logs);
    const size_t rank = test.CriticalCount(base.size(), next.size(), 0.025);
    const RatioEstimate estimate =
        EstimateRatio(base, next, 0.95, test).value_or(RatioEstimate{-1});
    const double median = (logs[(logs.size() - 1) / 2] + logs[logs.size() / 2]) / 2;
    EXPECT_NEAR(std::log(estimate.ratio), median, 1e-12);
    EXPECT_NEAR(std::log(estimate.low), logs.at(rank - 1), 1e-12);
    EXPECT_NEAR(std::log(estimate.high), logs.at(logs.size() - rank), 1e-12);
  }
}

TEST(HodgesLehmann, CoversTheTrueRatioAsOftenAsItClaims) {
  std::mt19937 random(3);
  MannWhitney test;
  for (const size_t size : {10, 60}) {
    int covered = 0;
    for (int trial = 0; trial < 600; ++trial) {
      const Sample base = RandomSample(random, size, 1'000'000);
      Sample next = RandomSample(random, size, 1'000'000);
      for (double& value : next) value *= 1.25;
      const auto estimate = EstimateRatio(base, next, 0.9, test);
      covered += estimate && estimate->low <= 1.25 && 1.25 <= estimate->high ? 1 : 0;
    }
    EXPECT_NEAR(covered / 600.0, 0.905, 0.035) << size;
  }
}

TEST(HodgesLehmann, SaysWhatItCannotKnow) {
  MannWhitney test;
  EXPECT_FALSE(EstimateRatio(Steps(0, 9), Steps(1, 9), 0.95, test));
  const auto few = EstimateRatio(Sample{1, 2}, Sample{4, 8}, 0.95, test).value_or(RatioEstimate());
  EXPECT_EQ(few.ratio, 4);
  EXPECT_EQ(few.low, 0);
  EXPECT_EQ(few.high, INFINITY);
}

}  // namespace
}  // namespace benchsieve
