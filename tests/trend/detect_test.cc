#include "trend/detect.h"

#include "gmock/gmock.h"
#include "tests/trend/simulation.h"
#include "text/strings.h"
#include "trend/suite_noise.h"

namespace benchsieve::trend {
namespace {

constexpr Noise kQuiet = {0.01, 0.01};

Series Detected(Series series) {
  DetectChanges({&series, 1}, kSimulatedFalseAlarms);
  return series;
}

Series Quiet(size_t points, const Shape& shape) {
  Dice dice(7);
  return Simulate(points, shape, kQuiet, dice);
}

// Such as `step 20 worse undone, step 30 better`.
std::string StoryOf(const Series& series) {
  constexpr const char* kKinds[] = {"step ", "creep ", "machine "};
  constexpr const char* kEffects[] = {" worse", " better", ""};
  std::vector<std::string> parts;
  for (const Change& change : series.changes) {
    parts.push_back(Concat(kKinds[static_cast<int>(change.kind)], std::to_string(change.at),
                           kEffects[static_cast<int>(change.effect)],
                           change.undone_at ? " undone" : ""));
  }
  return Join(parts, ", ");
}

std::string Story(const Series& series) { return StoryOf(Detected(series)); }

Shape Both(const Shape& a, const Shape& b) {
  return [=](size_t point) { return a(point) * b(point); };
}

Shape Slope(size_t foot, size_t top, double factor) {
  return [=](size_t point) {
    return std::pow(factor, static_cast<double>(std::clamp(point, foot, top) - foot) /
                                static_cast<double>(top - foot));
  };
}

Series MovedAt(size_t point, Series series) {
  for (Observation& observation : series.observations)
    observation.machine = observation.point >= point;
  return series;
}

// The full simulation is `trend_rates`; docs/reference/trend.md has its table.
TEST(RatesTest, ATenPercentStepIsPlacedWithinTwoPoints) {
  Dice dice(1);
  EXPECT_GE(FoundRate({.suites = 3}, TenPercentStep, dice), 0.9);
}

TEST(RatesTest, SteadySuitesAreSilent) {
  Dice dice(1);
  EXPECT_LE(FalseSuiteRate({.suites = 20, .points = 50}, dice), 0.05);
}

TEST(RatesTest, OutliersAndWanderingNoiseAreNoChanges) {
  Dice dice(1);
  EXPECT_EQ(FalseSuiteRate({.suites = 2, .noise = {.outliers = 0.05}}, dice), 0);
  EXPECT_EQ(FalseSuiteRate({.suites = 2, .noise = {.correlation = 0.5}}, dice), 0);
}

TEST(RatesTest, CreepAndTheLastPointsAreSeen) {
  Dice dice(1);
  EXPECT_GE(FoundRate({}, SlowCreep, dice), 0.75);
  EXPECT_GE(FoundRate({}, QuarterMoreInLastThree, dice), 0.9);
  EXPECT_GE(FoundRate({}, HalfMoreAtLastPoint, dice), 0.9);
}

TEST(RatesTest, SteepCreepIsSeenInAWholeSuiteAndAlone) {
  Dice dice(1);
  EXPECT_GE(FoundRate({.points = 30, .noise = kQuiet, .stride = 1}, SteepCreep, dice), 0.97);
  EXPECT_GE(
      FoundRate({.suites = 100, .series = 1, .points = 30, .noise = kQuiet}, SteepCreep, dice),
      0.9);
}

TEST(RatesTest, RoundedValuesAreSilentUntilTheyChange) {
  Dice dice(1);
  for (const size_t points : {20, 60}) {
    const Scenario scenario = {
        .suites = 20, .series = 50, .points = points, .noise = {.ticks = 12}};
    EXPECT_LE(FalseSuiteRate(scenario, dice), 0.05) << points;
  }
  EXPECT_LE(FalseSuiteRate({.suites = 20, .series = 50, .noise = {.flicker = 0.1}}, dice), 0.05);
  EXPECT_GE(FoundRate({.noise = {.ticks = 12}}, TenPercentStep, dice), 0.85);
  EXPECT_GE(FoundRate({.noise = {.ticks = 12}}, HalfMoreAtLastPoint, dice), 0.95);
}

TEST(DetectTest, AStepHasItsPlaceAndSize) {
  const Series series = Detected(Quiet(60, StepAt(25, 1.2)));
  ASSERT_EQ(StoryOf(series), "step 25 worse");
  EXPECT_NEAR(series.changes[0].Ratio().value_or(0), 1.2, 0.01);
  EXPECT_EQ(series.changes[0].earliest, 25);
  EXPECT_EQ(series.changes[0].latest, 25);
  EXPECT_NEAR(series.noise.value_or(0), 0.01, 0.002);
}

TEST(DetectTest, TheRangeOfANoisyStepNearlyAlwaysHoldsTheTruth) {
  Dice dice(5);
  const auto draw = [](size_t /*points*/, Dice& /*dice*/) {
    return Truth{StepAt(50, 1.1), [](const Series& series) {
                   return std::ranges::any_of(series.changes, [](const Change& change) {
                     return change.earliest <= 50 && change.latest >= 50;
                   });
                 }};
  };
  EXPECT_GE(FoundRate({.suites = 2, .noise = {0.04, 0.04}}, draw, dice), 0.93);
}

TEST(DetectTest, TheThresholdHidesSmallSteps) {
  Series series = Quiet(60, StepAt(25, 1.03));
  EXPECT_EQ(Story(series), "");
  series.threshold = 0.02;
  EXPECT_THAT(Story(series), testing::MatchesRegex("step 2[4-6] worse"));
}

TEST(DetectTest, TheUnitSaysWhichWayIsWorse) {
  Series series = Quiet(60, StepAt(25, 1.2));
  series.direction = Direction::kHigher;
  EXPECT_EQ(Story(series), "step 25 better");
  series.direction = Direction::kUnknown;
  EXPECT_EQ(Story(series), "step 25");
}

TEST(DetectTest, ARegressionHoldsUntilItIsWhollyUndone) {
  EXPECT_EQ(Story(Quiet(60, Both(StepAt(20, 1.3), StepAt(40, 1 / 1.3)))),
            "step 20 worse undone, step 40 better");
  EXPECT_EQ(Story(Quiet(60, Both(StepAt(20, 1.3), StepAt(40, 0.9)))),
            "step 20 worse, step 40 better");
  EXPECT_EQ(Story(Quiet(60, Both(StepAt(50, 1.3), StepAt(59, 1 / 1.3)))),
            "step 50 worse undone, step 59 better");
  EXPECT_EQ(Story(Quiet(90, Both(StepAt(30, 1.07), StepAt(60, 0.96)))), "step 30 worse undone");
}

TEST(DetectTest, AStepShowsFromItsFirstPoint) {
  for (const size_t points : {8, 12, 40}) {
    for (size_t age = 1; age <= 4; ++age) {
      EXPECT_EQ(Story(Quiet(points, StepAt(points - age, 1.3))),
                Concat("step ", std::to_string(points - age), " worse"))
          << points;
    }
  }
}

TEST(DetectTest, OneOrTwoWildPointsThatPassAreNoChange) {
  for (const size_t length : {1, 2}) {
    for (const size_t at : {0, 1, 20, 37}) {
      EXPECT_EQ(Story(Quiet(40, Both(StepAt(at, 3), StepAt(at + length, 1 / 3.0)))), "") << at;
    }
  }
}

TEST(DetectTest, AfterOutliersALikeLastPointIsOnlySuspect) {
  const auto spiky = [](double last) {
    return Quiet(60, [=](size_t point) { return point == 59 ? last : point % 9 == 1 ? 1.5 : 1; });
  };
  const Series series = Detected(spiky(1.5));
  EXPECT_EQ(StoryOf(series), "");
  EXPECT_TRUE(series.suspect);
  EXPECT_FALSE(Detected(spiky(1)).suspect);
  EXPECT_EQ(Story(spiky(4)), "step 59 worse");

  std::vector<Series> suite = {spiky(1), Quiet(60, StepAt(59, 1.3)), Quiet(60, Flat)};
  DetectChanges(suite, kSimulatedFalseAlarms);
  EXPECT_EQ(StoryOf(suite[1]), "step 59 worse") << "another series' outliers must not hide it";
}

TEST(DetectTest, CreepIsOneChangeAndNoStaircase) {
  const Series series = Detected(Quiet(200, Slope(60, 140, 1.4)));
  ASSERT_THAT(StoryOf(series), testing::MatchesRegex("creep [56][0-9] worse"));
  EXPECT_NEAR(static_cast<double>(series.changes[0].end), 140, 4);
  EXPECT_NEAR(series.changes[0].Ratio().value_or(0), 1.4, 0.02);
  EXPECT_THAT(Story(Quiet(200, Both(Slope(0, 100, 1.3), Slope(100, 199, 1 / 1.3)))),
              testing::MatchesRegex("creep [0-9] worse undone, creep 1?[09][0-9] better"));
}

TEST(DetectTest, SmallStepsAddUpToCreep) {
  EXPECT_THAT(
      Story(Quiet(120, Both(StepAt(30, 1.035), Both(StepAt(60, 1.035), StepAt(90, 1.035))))),
      testing::MatchesRegex("creep [0-9]+ worse"));
}

TEST(DetectTest, AStepOnASlopeIsStillAStep) {
  EXPECT_EQ(Story(Quiet(100, Both(Slope(0, 99, 1.25), StepAt(50, 1.2)))),
            "creep 1 worse, step 50 worse, creep 51 worse");
}

TEST(DetectTest, AStepBesideCreepSharesNoPartOfIt) {
  const Series series = Detected(Quiet(100, Both(Slope(0, 99, 1.6), StepAt(50, 1.3))));
  ASSERT_EQ(StoryOf(series), "creep 1 worse, step 50 worse, creep 51 worse");
  EXPECT_DOUBLE_EQ(series.changes[0].after, series.changes[1].before);
  EXPECT_DOUBLE_EQ(series.changes[1].after, series.changes[2].before);
  EXPECT_NEAR(series.changes[1].Ratio().value_or(0), 1.3, 0.02);
}

TEST(DetectTest, AStepAtTheEndOfASlopeIsStillAStep) {
  EXPECT_EQ(Story(Quiet(60, Both(Slope(0, 59, 1.3), StepAt(59, 1.3)))),
            "creep 1 worse, step 59 worse");
}

TEST(DetectTest, ASteepRiseAndFallThatASuiteSharesIsSeen) {
  Dice dice(1);
  const auto draw = [](size_t /*points*/, Dice& /*dice*/) {
    return Truth{Both(Slope(0, 20, 1.6), Slope(20, 39, 1 / 1.6)), [](const Series& series) {
                   return series.changes.size() >= 2 && series.changes[0].undone_at;
                 }};
  };
  EXPECT_GE(FoundRate({.points = 40, .noise = kQuiet, .stride = 1}, draw, dice), 0.9);
}

TEST(DetectTest, OnlyAStepOnTheChangeOfMachineIsBlamedOnIt) {
  EXPECT_EQ(Story(MovedAt(30, Quiet(60, StepAt(30, 1.3)))), "machine 30 worse");
  EXPECT_EQ(Story(MovedAt(30, Quiet(60, Flat))), "");
  for (size_t at : {27, 28, 29, 31, 32, 33}) {
    EXPECT_EQ(Story(MovedAt(30, Quiet(60, StepAt(at, 1.3)))),
              Concat("step ", std::to_string(at), " worse"));
  }
  const Series fresh = Detected(MovedAt(59, Quiet(60, StepAt(59, 1.3))));
  EXPECT_EQ(StoryOf(fresh), "machine 59 worse");
  EXPECT_TRUE(fresh.fresh_machine);
  EXPECT_FALSE(fresh.changes[0].Holds());
}

TEST(DetectTest, AFasterMachineUndoesNoRegression) {
  EXPECT_EQ(Story(MovedAt(40, Quiet(60, Both(StepAt(20, 1.3), StepAt(40, 0.7))))),
            "step 20 worse, machine 40 better");
}

TEST(DetectTest, ExactUnitsNeedOnePointASide) {
  EXPECT_EQ(Story(SeriesOf({0, 1}, "allocs/op")), "step 1 worse");
  EXPECT_EQ(Story(SeriesOf({3, 3, 0, 0}, "allocs/op")), "step 2 better");
  EXPECT_EQ(Story(SeriesOf({2, 2, 2, 3, 2, 2, 2}, "allocs/op")),
            "step 3 worse undone, step 4 better");
  EXPECT_EQ(Story(SeriesOf({0, 0, 0, 0, 0, 0, 0}, "allocs/op")), "");
  EXPECT_EQ(Story(SeriesOf({0, 1, 0, 16}, "B/op")), "step 3 worse");
  EXPECT_FALSE(Detected(SeriesOf({4}, "allocs/op")).judged);
}

TEST(DetectTest, ExactUnitsCreepToo) {
  const Series series =
      Detected(SeriesOf({100, 100, 102, 104, 104, 107, 107, 107, 104, 101, 101}, "allocs/op"));
  ASSERT_EQ(StoryOf(series), "creep 2 worse undone, creep 8 better");
  EXPECT_EQ(series.changes[0].end, 5);
  EXPECT_EQ(series.changes[0].after, 107);
  EXPECT_EQ(series.changes[1].end, 9);
}

TEST(DetectTest, AnExactUnitThatFlickersIsTakenAsNoisy) {
  EXPECT_EQ(Story(SeriesOf({1000, 1070, 1090, 1010, 990, 970}, "B/op")), "");
  std::vector<double> values(60);
  for (size_t i = 0; i < values.size(); ++i) values[i] = i % 7 == 3;
  EXPECT_EQ(Story(SeriesOf(values, "allocs/op")), "");
  for (size_t i = 40; i < values.size(); ++i) values[i] += 5;
  EXPECT_EQ(Story(SeriesOf(values, "allocs/op")), "step 40 worse");
}

TEST(DetectTest, WhereOthersFlickerABlipIsNoChangeButAFirstStepIs) {
  std::vector<Series> suite = {SeriesOf({2, 3, 2, 2, 2, 3, 2, 2, 2, 2}, "allocs/op"),
                               SeriesOf({2, 2, 2, 2, 3, 2, 2, 2, 2, 2}, "allocs/op"),
                               SeriesOf({3, 2, 2, 2, 2, 2, 2, 2, 2, 2}, "allocs/op"),
                               SeriesOf({0, 0, 0, 0, 0, 0, 0, 0, 0, 1}, "allocs/op")};
  DetectChanges(suite, kSimulatedFalseAlarms);
  for (const size_t i : {0, 1, 2}) EXPECT_EQ(StoryOf(suite[i]), "") << i;
  EXPECT_EQ(StoryOf(suite[3]), "step 9 worse");
}

TEST(DetectTest, YoungSeriesAllowForTheFlickerOfTheirSuite) {
  Dice dice(1);
  for (const double flicker : {0.01, 0.02, 0.05}) {
    for (size_t points = 3; points < kLeastObservations; ++points) {
      std::vector<Series> suite;
      for (int i = 0; i < 30; ++i) {
        std::vector<double> values(points);
        for (double& value : values) value = std::round(5000 * (1 + flicker * dice.Normal()));
        if (i == 0) values.back() *= 2;
        suite.push_back(SeriesOf(values, "B/op"));
      }
      DetectChanges(suite, kSimulatedFalseAlarms);
      EXPECT_EQ(StoryOf(suite[0]), Concat("step ", std::to_string(points - 1), " worse"));
      for (size_t i = 1; i < suite.size(); ++i) EXPECT_EQ(StoryOf(suite[i]), "") << flicker;
    }
  }
}

TEST(DetectTest, SavingsAreNoFlicker) {
  std::vector<Series> suite = {SeriesOf({1000, 1000, 1100}, "B/op"),
                               SeriesOf({1000, 1000, 800}, "B/op"),
                               SeriesOf({1000, 1000, 960, 960, 960, 960, 960}, "B/op")};
  DetectChanges(suite, kSimulatedFalseAlarms);
  EXPECT_EQ(StoryOf(suite[0]), "step 2 worse");
}

TEST(DetectTest, AStepAfterANoisyPastIsPlacedExactly) {
  Dice dice(1);
  for (const double past : {8, 25}) {
    for (const size_t age : {2, 10, 25}) {
      const auto draw = [&](size_t points, Dice& /*dice*/) {
        return Truth{StepAt(points - age, 1.15), [at = points - age](const Series& series) {
                       return series.changes.size() == 1 && series.changes[0].earliest == at &&
                              series.changes[0].latest == at &&
                              std::abs(series.changes[0].Ratio().value_or(0) - 1.15) < 0.03;
                     }};
      };
      const Scenario scenario = {.series = 60,
                                 .points = 80,
                                 .noise = {.least = 0.01, .most = 0.01, .past = past},
                                 .stride = 1};
      EXPECT_GE(FoundRate(scenario, draw, dice), 0.9) << past << ' ' << age;
    }
  }
}

TEST(RatesTest, AChangeOfNoiseIsNoChangeOfLevel) {
  Dice dice(1);
  for (const Noise& noise : {Noise{.least = 0.01, .most = 0.01, .past = 20},
                             Noise{.least = 0.1, .most = 0.1, .past = 0.1}}) {
    // At a true rate of 5%, more than two of ten suites would be rare.
    EXPECT_LE(FalseSuiteRate({.suites = 10, .noise = noise}, dice), 0.2);
  }
}

TEST(DetectTest, ValuesWithNoLogarithmOrNoNoiseAreJudged) {
  EXPECT_EQ(Story(SeriesOf({0, 0, 0, 0, 0, 0, 0, 0})), "");
  EXPECT_EQ(Story(SeriesOf({0, 0, 0, 0, 2, 2, 2, 2})), "step 4 worse");
  EXPECT_EQ(Story(SeriesOf({-5, -5, -5, -5, -9, -9, -9, -9})), "step 4 better");
  EXPECT_EQ(Story(SeriesOf({1e-300, 1e-300, 1e-300, 1e300, 1e300, 1e300})), "step 3 worse");
}

TEST(DetectTest, AShortSeriesIsNotJudged) {
  const Series series = Detected(SeriesOf({1, 1, 1, 9, 9}));
  EXPECT_FALSE(series.judged);
  EXPECT_EQ(StoryOf(series), "");
}

// Whatever the values, renderers may rely on this.
TEST(DetectTest, ChangesLieInOrderWithinTheirSeries) {
  Dice dice(9);
  std::vector<Series> suite;
  for (int trial = 0; trial < 600; ++trial) {
    std::vector<double> values(dice.Index(1, 50));
    double level = 10;
    for (double& value : values) {
      level += dice.Uniform() < 0.15 ? std::round(5 * dice.Normal()) : trial % 5 == 0 ? 0.2 : 0;
      value = level + (trial % 3) * 0.1 * dice.Normal();
    }
    suite.push_back(
        MovedAt(dice.Index(0, 60), SeriesOf(values, trial % 4 == 0 ? "B/op" : "sec/op")));
  }
  DetectChanges(suite, kSimulatedFalseAlarms);
  for (const Series& series : suite) {
    EXPECT_TRUE(std::ranges::is_sorted(series.changes, {}, &Change::at));
    EXPECT_TRUE(std::ranges::is_sorted(series.outline, {}, &Knot::observation));
    EXPECT_EQ(series.outline.empty(), !series.judged);
    for (const Change& change : series.changes) {
      EXPECT_TRUE(0 < change.earliest && change.earliest <= change.at &&
                  change.at <= change.latest);
      EXPECT_LE(change.at, change.end);
      EXPECT_LT(std::max(change.end, change.latest), series.observations.size());
      EXPECT_NE(change.before, change.after);
    }
  }
}

TEST(VarianceInflationTest, IsTheMeanOfAllCorrelationsTimesTheCount) {
  for (const int count : {1, 2, 7, 50}) {
    double total = 0;
    for (int i = 0; i < count * count; ++i) total += std::pow(0.6, std::abs(i / count - i % count));
    EXPECT_NEAR(VarianceInflation(0.6, count), total / count, 1e-9);
  }
}

}  // namespace
}  // namespace benchsieve::trend
