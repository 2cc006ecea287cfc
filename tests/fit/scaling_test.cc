#include "fit/scaling.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <random>
#include <vector>

#include "gtest/gtest.h"

namespace benchsieve::fit {
namespace {

constexpr const Study& kStrongStudy = kStudies[0];
constexpr const Study& kWeakStudy = kStudies[1];

// `value` takes p, the count over that of the base.
std::vector<Observation> CountsFrom(double base, const std::function<double(double)>& value) {
  std::vector<Observation> observations;
  for (const double p : {1, 2, 3, 8, 48}) observations.push_back({base * p, value(p)});
  return observations;
}

void ExpectLaw(const Study& study, Measure measure, double fraction,
               const std::function<double(double)>& value,
               const std::function<double(double)>& speedup) {
  for (const double base : {1, 6}) {
    const std::vector<Observation> observations = CountsFrom(base, value);
    const Scaling scaling(study, measure, observations);
    EXPECT_NEAR(scaling.serial_fraction().value(), fraction, 1e-12);
    for (const Observation& observation : observations) {
      const double p = observation.n / base;
      const Gain gain = scaling.GainOf(observation);
      EXPECT_NEAR(gain.speedup, speedup(p), 1e-10);
      EXPECT_NEAR(gain.efficiency, speedup(p) / p, 1e-12);
      EXPECT_EQ(gain.serial.has_value(), p > 1);
      EXPECT_NEAR(gain.serial.value_or(fraction), fraction, 1e-12);
    }
    EXPECT_NEAR(scaling.ValueAt(base * 64).value() / value(64), 1, 1e-10);
  }
}

TEST(ScalingTest, AStrongStudyRecoversAmdahlsLaw) {
  for (const double f : {-0.01, 0.0, 0.001, 0.05, 0.5, 1.0, 1.2}) {
    SCOPED_TRACE(f);
    const auto time = [f](double p) { return 400 * f + 400 * (1 - f) / p; };
    const auto rate = [&](double p) { return 7 / time(p); };
    const auto speedup = [f](double p) { return p / (1 + f * (p - 1)); };
    ExpectLaw(kStrongStudy, Measure::kCost, f, time, speedup);
    ExpectLaw(kStrongStudy, Measure::kPace, f, rate, speedup);
    ExpectLaw(kStrongStudy, Measure::kThroughput, f, rate, speedup);
  }
}

TEST(ScalingTest, AWeakStudyRecoversGustafsonsLaw) {
  for (const double f : {-0.1, 0.0, 0.08, 0.9}) {
    SCOPED_TRACE(f);
    const auto speedup = [f](double p) { return f + (1 - f) * p; };
    const auto time = [&](double p) { return 50 * p / speedup(p); };
    ExpectLaw(kWeakStudy, Measure::kCost, f, time, speedup);
    ExpectLaw(
        kWeakStudy, Measure::kPace, f, [&](double p) { return 3 / time(p); }, speedup);
    ExpectLaw(
        kWeakStudy, Measure::kThroughput, f, [&](double p) { return p / time(p); }, speedup);
  }
}

TEST(ScalingTest, NoOtherFractionFitsNoisyPointsBetter) {
  std::mt19937 random(7);
  std::uniform_real_distribution<double> noise(0.7, 1.4);
  for (int trial = 0; trial < 50; ++trial) {
    const std::vector<Observation> observations =
        CountsFrom(2, [&](double p) { return noise(random) / std::sqrt(p); });
    for (const Study& study : kStudies) {
      const Scaling scaling(study, Measure::kCost, observations);
      const auto misfit = [&](double f) {
        double squares = 0;
        for (const Observation& observation : observations) {
          const double p = observation.n / 2, s = scaling.GainOf(observation).speedup;
          squares += std::pow(
              study.grows_problem ? (f + (1 - f) * p - s) / p : s * (f + (1 - f) / p) - 1, 2);
        }
        return squares;
      };
      const double best = scaling.serial_fraction().value();
      EXPECT_LT(misfit(best), std::min(misfit(best - 1e-5), misfit(best + 1e-5)));
    }
  }
}

TEST(ScalingTest, ALawEndsWhereItsSpeedupWouldBeNegative) {
  const Observation superlinear[] = {{1, 100}, {2, 45}};  // The fraction is -10%.
  const Scaling scaling(kStrongStudy, Measure::kCost, superlinear);
  EXPECT_NEAR(scaling.ValueAt(10).value(), 1, 1e-10);
  EXPECT_FALSE(scaling.ValueAt(12));
  EXPECT_FALSE(Scaling(kStrongStudy, Measure::kCost, {superlinear, 1}).serial_fraction());
}

TEST(ScalingTest, OnlyATimePerTimeShouldStayLevel) {
  for (const char* unit : {"sec/day", "ps/day", "tau/day", "years/day", "sim-sec/s"}) {
    EXPECT_EQ(MeasureOf(unit, Direction::kHigher), Measure::kPace) << unit;
  }
  for (const char* unit : {"GFLOP/s", "B/s", "jobs/day", "tps"}) {
    EXPECT_EQ(MeasureOf(unit, Direction::kHigher), Measure::kThroughput) << unit;
  }
  EXPECT_EQ(MeasureOf("hour/ns", Direction::kLower), Measure::kCost);
  EXPECT_EQ(MeasureOf("score", Direction::kUnknown), Measure::kCost);
}

}  // namespace
}  // namespace benchsieve::fit
