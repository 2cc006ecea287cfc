#include "fit/limit.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <vector>

#include "gtest/gtest.h"

namespace benchsieve::fit {
namespace {

LimitCheck CheckSweep(const std::function<double(double)>& cost, Growth limit, int sizes = 10,
                      double first = 64, double factor = 2) {
  std::vector<Observation> observations;
  observations.reserve(sizes);
  for (int i = 0; i < sizes; ++i) {
    const double n = first * std::pow(factor, i);
    observations.push_back({n, cost(n) * (1 + 0.01 * (i * 7 % 5))});
  }
  return CheckLimit(observations, SelectModel(observations).value(), limit);
}

TEST(LimitTest, EveryClassKeepsToItselfAndToThoseAbove) {
  for (const GrowthRow& truth : AllGrowths()) {
    for (const GrowthRow& limit : AllGrowths()) {
      if (limit.growth < truth.growth) continue;
      const auto cost = [&](double n) { return truth.term(2) + truth.term(n); };
      EXPECT_EQ(CheckSweep(cost, limit.growth, 7, 1).verdict, LimitVerdict::kWithin)
          << truth.name << " within " << limit.name;
    }
  }
}

TEST(LimitTest, GrowthBetweenTwoClassesIsNotWithinTheLowerOne) {
  using enum Growth;
  for (const Growth limit :
       {kConstant, kLog, kSqrt, kLinear, kLinearLog, kSquare, kCube, kFourth}) {
    for (const double extra : {0.1, 0.2, 0.4}) {
      for (const double factor : {2, 4}) {
        const auto cost = [&](double n) { return RowOf(limit).term(n) * std::pow(n, extra); };
        EXPECT_NE(CheckSweep(cost, limit, 10, 64, factor).verdict, LimitVerdict::kWithin)
            << RowOf(limit).name << " times n^" << extra;
      }
    }
  }
}

TEST(LimitTest, GrowthThatBeginsAtTheLargestSizesIsFound) {
  const auto check = [](double turn) {
    return CheckSweep([=](double n) { return n * std::max(1.0, n / turn); }, Growth::kLinearLog);
  };
  EXPECT_EQ(check(4096).verdict, LimitVerdict::kExceeds);
  EXPECT_EQ(check(4096).excess.value_or(Rise()).from_n, 4096);
  EXPECT_NEAR(check(4096).excess.value_or(Rise()).Exponent(), 2, 0.05);
  EXPECT_EQ(check(8192).verdict, LimitVerdict::kUndecided);
}

TEST(LimitTest, OneJumpPassesOnceTheOldGrowthResumes) {
  for (const Growth limit : {Growth::kLinear, Growth::kLinearLog}) {
    for (const double height : {1.5, 2.0, 4.0, 10.0}) {
      for (const double at : {128, 1024, 8192, 16384}) {
        const auto cost = [&](double n) { return n * (n < at ? 1 : height); };
        EXPECT_EQ(CheckSweep(cost, limit).verdict, LimitVerdict::kWithin) << height << " at " << at;
      }
    }
  }
  const auto late = [](double n) { return n * (n < 32768 ? 1 : 10); };
  EXPECT_EQ(CheckSweep(late, Growth::kLinear).verdict, LimitVerdict::kUndecided);
}

TEST(LimitTest, AJumpHidesNoFasterGrowth) {
  const auto cost = [](double n) { return std::pow(n, 1.5) * (n < 1024 ? 1 : 3); };
  EXPECT_EQ(CheckSweep(cost, Growth::kLinearLog).verdict, LimitVerdict::kExceeds);
}

TEST(LimitTest, ACacheThatFillsOverTwoStepsPassesIfItLevelsOff) {
  const auto cost = [](double n) { return n * (n < 1024 ? 1 : n < 2048 ? 1.6 : 2.6); };
  EXPECT_EQ(CheckSweep(cost, Growth::kLinearLog).verdict, LimitVerdict::kWithin);
}

}  // namespace
}  // namespace benchsieve::fit
