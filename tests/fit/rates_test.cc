// How often the search is right. The table in docs/fit.md is what this prints with FIT_TRIALS=1000.

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <numbers>
#include <random>

#include "fit/model_selection.h"
#include "gtest/gtest.h"
#include "os/environment.h"
#include "stats/summary.h"
#include "text/number/parse.h"

namespace benchsieve::fit {
namespace {

struct Scenario {
  int sizes;
  double noise;
  // Bounds with room for the few trials of an everyday run.
  double least_right;
  double least_held;
};

struct Tally {
  double series = 0;
  double right = 0;
  double right_or_rival = 0;
  double held = 0;
  double false_failures = 0;  // Of a limit at the true class.
  double caught = 0;          // By a limit one class below it.
  double catchable = 0;
};

class Simulation {
 public:
  explicit Simulation(const Scenario& scenario) : scenario_(scenario) {}

  void AddSeries(const GrowthRow& truth, Tally& tally) {
    const auto size = [&](int i) {
      if (truth.growth == Growth::kExponential) return 8.0 + 2 * i;
      return std::ldexp(truth.growth == Growth::kInverse ? 1 : 16, i);
    };
    // Half of the series have a fixed cost, of up to twice the least cost of the class's term.
    const double least = std::min(truth.term(size(0)), truth.term(size(scenario_.sizes - 1)));
    const double overhead = Uniform() < 0.5 ? 0 : 2 * least * Uniform();
    const auto measure = [&](double n) { return MedianOfFive(overhead + truth.term(n)); };
    std::vector<Observation> observations;
    observations.reserve(scenario_.sizes);
    for (int i = 0; i < scenario_.sizes; ++i) observations.push_back({size(i), measure(size(i))});

    const ModelSelection selection = SelectModel(observations).value();
    const bool is_right = selection.best.growth() == truth.growth;
    const double beyond = size(scenario_.sizes + 1);
    const Prediction prediction = selection.Predict(beyond, student_);
    const double fresh = measure(beyond);
    ++tally.series;
    tally.right += is_right;
    tally.right_or_rival +=
        is_right || std::ranges::count(selection.OtherGrowths(), truth.growth) > 0;
    tally.held += prediction.low <= fresh && fresh <= prediction.high;
    tally.false_failures += selection.VerdictOn(truth.growth) == LimitVerdict::kExceeds;
    if (truth.growth == Growth::kInverse) return;
    ++tally.catchable;
    const auto below = static_cast<Growth>(static_cast<int>(truth.growth) - 1);
    tally.caught += selection.VerdictOn(below) == LimitVerdict::kExceeds;
  }

 private:
  // The standard's distributions differ from one library to the next.
  double Uniform() { return std::ldexp(static_cast<double>(random_() >> 11) + 0.5, -53); }

  double Normal() {
    const double radius = std::sqrt(-2 * std::log(Uniform()));
    return radius * std::cos(2 * std::numbers::pi * Uniform());
  }

  // A size's samples share one disturbance, which repeating does not average away. Each has
  // another of its own, and one in ten is up to twice as slow.
  double MedianOfFive(double cost) {
    const double level = cost * std::exp(scenario_.noise * Normal());
    std::vector<double> samples(5);
    for (double& sample : samples) {
      sample = level * std::exp(scenario_.noise * Normal());
      if (Uniform() < 0.1) sample *= 1 + Uniform();
    }
    std::ranges::sort(samples);
    return Median(samples);
  }

  Scenario scenario_;
  std::mt19937_64 random_{7};
  StudentT student_;
};

TEST(RatesTest, ClassesIntervalsAndLimits) {
  const int64_t trials = std::max<int64_t>(ParseInteger(Variable("FIT_TRIALS")).value, 4);
  constexpr Scenario kScenarios[] = {
      {8, 0.01, 0.9, 0.8}, {8, 0.05, 0.85, 0.8}, {8, 0.1, 0.7, 0.8},
      {5, 0.01, 0.8, 0.8}, {5, 0.05, 0.7, 0.8},  {5, 0.1, 0.5, 0.8},
  };
  std::puts(
      "| Sizes | Noise | Right | Right or a rival | Interval holds | False failures | Caught |");
  for (const Scenario& scenario : kScenarios) {
    Simulation simulation(scenario);
    Tally tally;
    for (const GrowthRow& truth : AllGrowths()) {
      for (int64_t trial = 0; trial < trials; ++trial) simulation.AddSeries(truth, tally);
    }
    const double percent = 100 / tally.series;
    std::printf("| %d | %.0f%% | %.1f%% | %.1f%% | %.1f%% | %.1f%% | %.1f%% |\n", scenario.sizes,
                100 * scenario.noise, tally.right * percent, tally.right_or_rival * percent,
                tally.held * percent, tally.false_failures * percent,
                100 * tally.caught / tally.catchable);
    EXPECT_GE(tally.right / tally.series, scenario.least_right);
    EXPECT_GE(tally.held / tally.series, scenario.least_held);
    EXPECT_LE(tally.false_failures / tally.series, 0.1);
    EXPECT_GE(tally.caught / tally.catchable, 0.5);
  }
}

}  // namespace
}  // namespace benchsieve::fit
