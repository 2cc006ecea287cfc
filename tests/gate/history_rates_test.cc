// The rule's rates for a history, in a seeded simulation. docs/reference/gate-rule.md quotes them.
// `--gtest_filter='HistoryRates*' --gtest_also_run_disabled_tests` prints them from more trials.

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <random>

#include "gate/rule.h"
#include "gtest/gtest.h"

namespace benchsieve {
namespace {

struct HistoryShape {
  const char* name;
  double most_false_alarms = 0.01;
  double least_caught = 0;  // Of +25% in the first benchmark.
  size_t commits = 30;
  size_t benchmarks = 50;
  size_t repetitions = 5;
  double within = 0.01;
  double between = 0.03;
  double shared = 0;        // Like `between`, but the same for all benchmarks of a run.
  double spread = 0;        // The benchmarks' noises differ by this factor, as a log.
  double spike_chance = 0;  // Of +30% to +60% in one run of one benchmark.
  double step = 0;          // Every fifth benchmark has this, `step_age` commits before the end.
  size_t step_age = 0;
};

constexpr HistoryShape kHistoryShapes[] = {
    {.name = "1% within, 3% between", .least_caught = 0.95},
    {.name = "one value a commit", .least_caught = 0.95, .repetitions = 1},
    {.name = "the whole suite moves together", .least_caught = 0.95, .between = 0, .shared = 0.03},
    {.name = "noises differ", .least_caught = 0.95, .spread = 0.7},
    {.name = "10 commits", .least_caught = 0.75, .commits = 10},
    {.name = "5 commits", .least_caught = 0.3, .commits = 5},
    {.name = "5 commits, noises differ", .most_false_alarms = 0.02, .commits = 5, .spread = 0.7},
    {.name = "one benchmark", .least_caught = 0.95, .benchmarks = 1},
    {.name = "one benchmark, 5 commits", .commits = 5, .benchmarks = 1},
    {.name = "+40% steps, 15 commits ago", .least_caught = 0.95, .step = 0.4, .step_age = 15},
    {.name = "+40% steps at the last commit",
     .most_false_alarms = 0.02,
     .least_caught = 0.8,
     .step = 0.4,
     .step_age = 1},
    {.name = "+10% steps at the last commit",
     .most_false_alarms = 0.08,
     .least_caught = 0.9,
     .step = 0.1,
     .step_age = 1},
    {.name = "1% of runs spike", .most_false_alarms = 0.02, .spike_chance = 0.01},
};

// The shares of trials in which unchanged code fails, and in which the slowdown is named.
std::pair<double, double> SimulateHistory(const HistoryShape& shape, int trials) {
  std::mt19937_64 random(1);
  std::normal_distribution<double> normal;
  std::uniform_real_distribution<double> uniform;
  StudentT student;
  int false_alarms = 0, caught = 0;
  for (int trial = 0; trial < trials; ++trial) {
    std::vector<double> moods(shape.commits + 1);
    for (double& mood : moods) mood = shape.shared * normal(random);
    std::vector<LogSamples> unit(shape.benchmarks);
    for (size_t i = 0; i < unit.size(); ++i) {
      unit[i] = {.threshold = std::log1p(0.05),
                 .run_sizes = std::vector<size_t>(shape.commits, shape.repetitions)};
      const double noise = shape.between * (i == 0 ? 1 : std::exp(shape.spread * normal(random)));
      for (size_t commit = 0; commit <= shape.commits; ++commit) {
        double level = moods[commit] + noise * normal(random);
        if (i % 5 == 0 && commit + shape.step_age >= shape.commits) level += std::log1p(shape.step);
        if (uniform(random) < shape.spike_chance) level += std::log(1.3 + 0.3 * uniform(random));
        for (size_t n = 0; n < shape.repetitions; ++n)
          (commit < shape.commits ? unit[i].base : unit[i].next)
              .push_back(level + shape.within * normal(random));
      }
    }
    const std::vector<Decision> decisions =
        ApplyRule(unit, Design::kHistory, {0.01, unit.size()}, student).decisions;
    false_alarms +=
        std::ranges::count(decisions, Verdict::kRegressed, &Decision::verdict) > 0 ? 1 : 0;
    for (double& value : unit[0].next) value += std::log(1.25);
    const Verdict verdict =
        ApplyRule(unit, Design::kHistory, {0.01, unit.size()}, student).decisions[0].verdict;
    caught += verdict == Verdict::kRegressed ? 1 : 0;
  }
  return {static_cast<double>(false_alarms) / trials, static_cast<double>(caught) / trials};
}

TEST(HistoryRates, MeetTheTarget) {
  const auto [false_alarms, caught] = SimulateHistory(kHistoryShapes[0], 600);
  EXPECT_LE(false_alarms, 0.01);
  EXPECT_GE(caught, 0.95);
}

TEST(HistoryRates, HoldForOtherShapes) {
  // So few trials are uncertain by about this much.
  constexpr double kSlack = 0.03;
  for (const HistoryShape& shape : kHistoryShapes) {
    const auto [false_alarms, caught] = SimulateHistory(shape, 100);
    EXPECT_LE(false_alarms, shape.most_false_alarms + kSlack) << shape.name;
    EXPECT_GE(caught, shape.least_caught - kSlack) << shape.name;
  }
}

TEST(HistoryRates, DISABLED_HoldOverManyTrials) {
  for (const HistoryShape& shape : kHistoryShapes) {
    const auto [false_alarms, caught] = SimulateHistory(shape, 2000);
    std::printf("| %s | %.2f%% | %.1f%% |\n", shape.name, 100 * false_alarms, 100 * caught);
    EXPECT_LE(false_alarms, shape.most_false_alarms) << shape.name;
    EXPECT_GE(caught, shape.least_caught) << shape.name;
  }
}

}  // namespace
}  // namespace benchsieve
