#include "gate/rule.h"

#include <cmath>
#include <random>

#include "gate/exact_rule.h"
#include "gtest/gtest.h"
#include "stats/trimmed_mean.h"

namespace benchsieve {
namespace {

using Values = std::vector<double>;

const double kThreshold = std::log(1.05);

LogSamples Logs(Values base, Values next) {
  for (Values* side : {&base, &next}) {
    for (double& value : *side) value = std::log(value);
  }
  return {base, next, kThreshold};
}

UnitDecisions Rule(const std::vector<LogSamples>& unit, bool interleaved) {
  static StudentT student;
  return ApplyRule(unit, interleaved ? Design::kRounds : Design::kBackToBack,
                   {.false_alarms = 0.01, .comparisons = unit.size()}, student);
}

// Benchmarks with 1% to 3% of noise, of which the first is slower by `factor`.
std::vector<LogSamples> Suite(std::mt19937& random, size_t base_size, size_t new_size,
                              double factor) {
  std::vector<LogSamples> unit(21, {Values(base_size), Values(new_size), kThreshold});
  for (size_t i = 0; i < unit.size(); ++i) {
    std::normal_distribution<double> noise(0, 0.01 * static_cast<double>(1 + (i + 1) % 3));
    for (double& value : unit[i].base) value = noise(random);
    for (double& value : unit[i].next) value = noise(random) + (i == 0 ? std::log(factor) : 0);
  }
  return unit;
}

TEST(StudentT, MatchesTheTables) {
  StudentT student;
  EXPECT_NEAR(student.Exceeded(0.025, 1), 12.706, 5e-4);
  EXPECT_NEAR(student.Exceeded(0.005, 12), 3.055, 5e-4);
  EXPECT_NEAR(student.Exceeded(0.0005, 30), 3.646, 5e-4);
}

TEST(TrimmedMean, HasTheWinsorizedVariance) {
  // Winsorized, these are 2 2 3 7 7: their mean is 4.2, and their squares sum to 26.8.
  const MeanEstimate estimate = TrimmedMean({7, 100, 2, -50, 3}, 1, 1);
  EXPECT_DOUBLE_EQ(estimate.mean, 4);
  EXPECT_DOUBLE_EQ(estimate.variance, 26.8 / 6);
  EXPECT_EQ(estimate.freedom, 2);
}

TEST(Rule, GivesTheManualsExampleAndItsMirrorImage) {
  const Values base = {100, 101, 99, 102, 100, 98, 130, 101, 100, 99};
  const Values next = {112, 110, 111, 113, 109, 150, 111, 112, 110, 111};
  const Decision worse = Rule({Logs(base, next)}, false).decisions.at(0);
  EXPECT_EQ(worse.verdict, Verdict::kRegressed);
  EXPECT_NEAR(std::exp(worse.change), 1.1105, 5e-5);
  EXPECT_NEAR(std::exp(worse.change - worse.margin), 1.0884, 5e-5);
  EXPECT_NEAR(std::exp(worse.change + worse.margin), 1.1331, 5e-5);
  const Decision better = Rule({Logs(next, base)}, false).decisions.at(0);
  EXPECT_EQ(better.verdict, Verdict::kImproved);
  EXPECT_DOUBLE_EQ(better.change, -worse.change);
}

TEST(Rule, KeepsItsRatesWithUnequalSampleSizes) {
  std::mt19937 random(1);
  for (const auto& [base_size, new_size] : {std::pair(20, 5), {5, 20}, {10, 7}}) {
    int false_verdicts = 0, caught = 0, praised = 0;
    for (int trial = 0; trial < 100; ++trial) {
      for (const Decision& decision :
           Rule(Suite(random, base_size, new_size, 1), false).decisions) {
        false_verdicts += decision.verdict <= Verdict::kImproved ? 1 : 0;
      }
      const auto first_is = [&, sizes = std::pair(base_size, new_size)](double factor,
                                                                        Verdict verdict) {
        const auto suite = Suite(random, sizes.first, sizes.second, factor);
        return Rule(suite, false).decisions[0].verdict == verdict ? 1 : 0;
      };
      caught += first_is(1.2, Verdict::kRegressed);
      praised += first_is(1 / 1.2, Verdict::kImproved);
    }
    EXPECT_LE(false_verdicts, 2) << base_size;
    EXPECT_GE(caught, 95) << base_size;
    EXPECT_GE(praised, 95) << base_size;
  }
}

TEST(Rule, DetectableIsJustWhereTheVerdictTurns) {
  std::mt19937 random(2);
  for (const size_t size : {5, 12}) {
    const std::vector<LogSamples> suite = Suite(random, size, size, 1);
    const Decision decision = Rule(suite, true).decisions[0];
    for (const double nudge : {-1e-6, 1e-6}) {
      std::vector<LogSamples> slowed = suite;
      for (double& value : slowed[0].next) value += decision.detectable - decision.change + nudge;
      EXPECT_EQ(Rule(slowed, true).decisions[0].verdict == Verdict::kRegressed, nudge > 0);
    }
  }
}

TEST(Rule, PairingSeesThroughAWanderingMachine) {
  const LogSamples samples =
      Logs({100, 150, 120, 190, 105, 170, 130, 200}, {115, 173, 138, 218, 121, 195, 150, 230});
  EXPECT_EQ(Rule({samples}, true).decisions[0].verdict, Verdict::kRegressed);
  EXPECT_EQ(Rule({samples}, false).decisions[0].verdict, Verdict::kInconclusive);
}

TEST(Rule, AShiftOfTheWholeSuiteNeedsInterleaving) {
  std::mt19937 random(3);
  std::vector<LogSamples> suite = Suite(random, 20, 20, 1);
  for (LogSamples& samples : suite) {
    for (double& value : samples.next) value += std::log(1.10);
  }
  const Decision in_a_row = Rule(suite, false).decisions[2];
  EXPECT_TRUE(in_a_row.suspect);
  EXPECT_EQ(in_a_row.advice.kind, Advice::Kind::kInterleave);
  EXPECT_EQ(Rule(suite, true).decisions[2].verdict, Verdict::kRegressed);
}

TEST(Rule, FewValuesMustNotOverlap) {
  const LogSamples overlapping = Logs({100, 100, 101, 100, 160}, {150, 150, 151, 150, 150});
  const Decision decision = Rule({overlapping}, true).decisions[0];
  EXPECT_TRUE(decision.suspect);
  EXPECT_EQ(decision.advice.kind, Advice::Kind::kRepeat);
  EXPECT_EQ(decision.advice.repetitions, 8);
  EXPECT_EQ(Rule({Logs({100, 102, 98}, {105, 107, 103})}, false).decisions[0].advice.kind,
            Advice::Kind::kTooClose);
}

TEST(Rule, AnOutlierOrAColdStartInTheBaseHidesNothing) {
  const auto verdict = [](const Values& base, const Values& next, bool interleaved) {
    return Rule({Logs(base, next)}, interleaved).decisions[0].verdict;
  };
  EXPECT_EQ(verdict({100, 100, 101, 100, 160}, {150, 150, 151, 150, 150}, false),
            Verdict::kRegressed);
  for (const bool interleaved : {false, true}) {
    const Values cold = {300, 100, 101, 99, 100};
    EXPECT_EQ(verdict(cold, {600, 200, 201, 199, 202}, interleaved), Verdict::kRegressed);
    EXPECT_EQ(verdict(cold, {200, 200, 201, 199, 202}, interleaved), Verdict::kRegressed);
    EXPECT_EQ(verdict(cold, {310, 100, 99, 101, 100}, interleaved), Verdict::kUnchanged);
  }
}

std::vector<LogSamples> ScaledSuite(const Values& factors) {
  const Values base = {100, 112, 95, 108, 118, 92, 104, 110, 97, 101};
  std::vector<LogSamples> suite;
  for (const double factor : factors) {
    Values next = base;
    for (double& value : next) value *= factor;
    suite.push_back(Logs(base, next));
  }
  return suite;
}

// The figures were worked out apart from this code.
TEST(Rule, PlainNoiseIsNoDriftButScatteredChangesAre) {
  const UnitDecisions steady =
      Rule(ScaledSuite({0.94, 0.96, 0.99, 1, 1.02, 1.04, 1.06, 1.5}), false);
  EXPECT_FALSE(steady.unsteady);
  const Decision& last = steady.decisions.back();
  EXPECT_EQ(last.verdict, Verdict::kRegressed);
  EXPECT_NEAR(std::exp(last.change - last.margin), 1.337, 1e-3);
  EXPECT_NEAR(std::exp(last.change + last.margin), 1.683, 1e-3);
  EXPECT_NEAR(last.detectable, 0.0099 + 2.947 * 0.0391 + 0.211, 2e-3);

  const UnitDecisions drifting = Rule(ScaledSuite({0.7, 0.8, 0.9, 1, 1.1, 1.2, 1.3, 1.5}), false);
  EXPECT_TRUE(drifting.unsteady);
  for (const Decision& decision : drifting.decisions)
    EXPECT_EQ(decision.verdict, Verdict::kInconclusive);
  for (const Decision& decision : Rule(ScaledSuite(Values(10, 3)), false).decisions) {
    EXPECT_EQ(decision.verdict, Verdict::kRegressed);
  }
}

TEST(Rule, TheLevelsAreThoseOfTheValuesThatAreKept) {
  const Decision unpaired =
      Rule({Logs({50, 200, 100, 900}, {100, 100, 100, 100})}, false).decisions[0];
  EXPECT_NEAR(std::exp(unpaired.base_level), 100, 1e-9);
  // The rounds with the least and the greatest difference are dropped: the first and the last.
  const Decision paired =
      Rule({Logs({7, 100, 200, 400, 9}, {7, 110, 220, 440, 11})}, true).decisions[0];
  EXPECT_NEAR(std::exp(paired.base_level), 200, 1e-9);
  EXPECT_NEAR(std::exp(paired.base_level + paired.change), 220, 1e-9);
}

// Adds one layout after another to one of twelve benchmarks, and returns the first verdict that is
// not inconclusive.
Verdict FirstVerdictOverLayouts(std::mt19937& random, double change, double threshold,
                                double false_alarms) {
  static StudentT student;
  std::student_t_distribution<double> noise(4);
  LogSamples samples = {.threshold = threshold};
  for (size_t layouts = 1; layouts <= 150; ++layouts) {
    samples.base.push_back(0.3 * noise(random));  // The machine's speed, which the pair shares.
    samples.next.push_back(samples.base.back() + change + 0.015 * noise(random));
    if (layouts < 4) continue;
    const Verdict verdict = ApplyRule({&samples, 1}, Design::kLayouts, {false_alarms, 12}, student)
                                .decisions[0]
                                .verdict;
    if (verdict != Verdict::kInconclusive) return verdict;
  }
  return Verdict::kInconclusive;
}

TEST(Rule, LookingAfterEveryLayoutKeepsTheErrorRate) {
  std::mt19937 random(4);
  // With no threshold to hide behind, a rate of 36% for the suite allows each benchmark 3%.
  int false_alarms = 0, caught = 0, passed = 0;
  for (int trial = 0; trial < 400; ++trial) {
    false_alarms += FirstVerdictOverLayouts(random, 0, 0, 0.36) == Verdict::kRegressed ? 1 : 0;
    caught +=
        FirstVerdictOverLayouts(random, std::log(1.05), std::log(1.02), 0.01) == Verdict::kRegressed
            ? 1
            : 0;
    passed +=
        FirstVerdictOverLayouts(random, 0, std::log(1.02), 0.01) == Verdict::kUnchanged ? 1 : 0;
  }
  EXPECT_LE(false_alarms, 12);
  EXPECT_GE(caught, 398);
  EXPECT_GE(passed, 398);
}

TEST(ExactRule, NeedsEveryValueBeyondTheThreshold) {
  const auto verdict = [](double base, double next, const char* unit) {
    return ApplyExactRule({base, base, base}, {next, next, next}, 0.07, unit);
  };
  EXPECT_EQ(verdict(0, 1, "allocs/op"), Verdict::kRegressed);
  EXPECT_EQ(verdict(1, 0, "allocs/op"), Verdict::kImproved);
  EXPECT_EQ(verdict(100, 107, "allocs/op"), Verdict::kUnchanged);
  EXPECT_EQ(verdict(100, 108, "allocs/op"), Verdict::kRegressed);
  EXPECT_EQ(verdict(0, 7, "B/op"), Verdict::kUnchanged);
  EXPECT_EQ(verdict(0, 8, "B/op"), Verdict::kRegressed);
  EXPECT_EQ(ApplyExactRule({1, 1, 2}, {2, 2, 2}, 0.05, "allocs/op"), Verdict::kInconclusive);
}

}  // namespace
}  // namespace benchsieve
