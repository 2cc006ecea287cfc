// Holds the tables of rates in docs/reference/fit.md to a seeded simulation. With FIT_TRIALS=1000
// it prints them, and they must match to the last digit. A shorter run must match within its
// sampling error.

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <fstream>
#include <functional>
#include <numbers>
#include <random>
#include <string>
#include <vector>

#include "absl/strings/str_format.h"
#include "fit/limit.h"
#include "fit/model_selection.h"
#include "gtest/gtest.h"
#include "os/environment.h"
#include "stats/summary.h"
#include "text/number/parse.h"
#include "text/strings.h"

namespace benchsieve::fit {
namespace {

constexpr int64_t kFullTrials = 1000;

int64_t Trials() {
  return std::max<int64_t>(ParseInteger(EnvironmentVariable("FIT_TRIALS")).value, 30);
}

struct Scenario {
  int sizes;
  double noise;

  std::string Label() const { return absl::StrFormat("%d | %.0f%%", sizes, 100 * noise); }
};

constexpr Scenario kScenarios[] = {{8, 0.01}, {8, 0.05}, {8, 0.1}, {5, 0.01}, {5, 0.05}, {5, 0.1}};

struct Rate {
  double hits = 0;
  double trials = 0;

  void Add(bool hit) {
    hits += hit;
    ++trials;
  }
};

// Prints a row of a table, and compares it with the manual's row that has the same label.
void ExpectAsInManual(const std::string& label, const std::vector<Rate>& rates) {
  const std::string start = Concat("| ", label, " |");
  std::string row = start;
  for (const Rate& rate : rates)
    absl::StrAppendFormat(&row, " %.1f%% |", 100 * rate.hits / rate.trials);
  std::puts(row.c_str());

  std::ifstream manual("docs/reference/fit.md");
  std::string line;
  while (std::getline(manual, line) && !line.starts_with(start)) continue;
  ASSERT_TRUE(line.starts_with(start)) << "docs/reference/fit.md has no row " << start;
  if (Trials() == kFullTrials) {
    EXPECT_EQ(line, row);
  }
  const std::vector<std::string_view> cells =
      Split(std::string_view(line).substr(start.size()), '%');
  ASSERT_EQ(cells.size(), rates.size() + 1) << line;
  for (size_t i = 0; i < rates.size(); ++i) {
    const double claimed = ParseFloat(cells[i].substr(cells[i].rfind(' ') + 1)).value / 100;
    const double expected = claimed * rates[i].trials;
    // Three standard deviations, and a little more for counts that are too rare to be normal.
    EXPECT_NEAR(rates[i].hits, expected, 3 * std::sqrt(expected * (1 - claimed)) + 1.5)
        << "column " << i + 1 << " of " << line;
  }
}

struct Tally {
  Rate right, right_or_rival, held;
  Rate false_failures, false_doubts;  // Of a limit at the true class.
  Rate caught;                        // By a limit one class below it.
};

class Simulation {
 public:
  explicit Simulation(const Scenario& scenario) : scenario_(scenario) {}

  // Returns the verdict of a limit at the true class.
  LimitVerdict AddSeries(const GrowthRow& truth, Tally& tally) {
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
    const LimitVerdict verdict = CheckLimit(observations, selection, truth.growth).verdict;
    tally.right.Add(is_right);
    tally.right_or_rival.Add(is_right ||
                             std::ranges::count(selection.OtherGrowths(), truth.growth) > 0);
    tally.held.Add(prediction.low <= fresh && fresh <= prediction.high);
    tally.false_failures.Add(verdict == LimitVerdict::kExceeds);
    tally.false_doubts.Add(verdict == LimitVerdict::kUndecided);
    if (truth.growth != Growth::kInverse) {
      const auto below = static_cast<Growth>(static_cast<int>(truth.growth) - 1);
      tally.caught.Add(CheckLimit(observations, selection, below).verdict ==
                       LimitVerdict::kExceeds);
    }
    return verdict;
  }

  // Measures a cost at sizes that double up to 2^17, and returns true if it passes the limit.
  bool Passes(const std::function<double(double)>& cost, Growth limit) {
    std::vector<Observation> observations;
    observations.reserve(scenario_.sizes);
    for (int power = 18 - scenario_.sizes; power < 18; ++power) {
      const double n = std::ldexp(1, power);
      observations.push_back({n, MedianOfFive(cost(n))});
    }
    const ModelSelection selection = SelectModel(observations).value();
    return CheckLimit(observations, selection, limit).verdict == LimitVerdict::kWithin;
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
  std::vector<std::vector<Rate>> refused(AllGrowths().size());  // By class and scenario.
  for (const Scenario& scenario : kScenarios) {
    Simulation simulation(scenario);
    Tally tally;
    for (const GrowthRow& truth : AllGrowths()) {
      Rate& rate = refused[static_cast<size_t>(truth.growth)].emplace_back();
      for (int64_t trial = 0; trial < Trials(); ++trial) {
        rate.Add(simulation.AddSeries(truth, tally) != LimitVerdict::kWithin);
      }
    }
    ExpectAsInManual(scenario.Label(), {tally.right, tally.right_or_rival, tally.held,
                                        tally.false_failures, tally.false_doubts, tally.caught});
  }
  for (const GrowthRow& truth : AllGrowths()) {
    ExpectAsInManual(Concat('`', BigO(truth.growth), '`'),
                     refused[static_cast<size_t>(truth.growth)]);
  }
}

TEST(RatesTest, CostsOfNoClass) {
  using enum Growth;
  const struct {
    const char* name;
    double (*cost)(double n);
    Growth limit;
  } costs[] = {
      {"n^1.5", [](double n) { return std::pow(n, 1.5); }, kLinearLog},
      {"n^1.25", [](double n) { return std::pow(n, 1.25); }, kLinearLog},
      {"n^2.25", [](double n) { return std::pow(n, 2.25); }, kSquare},
      {"linear, but quadratic over the last three doublings",
       [](double n) { return n * std::max(1.0, n / 16384); }, kLinearLog},
      {"linear, but quadratic over the last two doublings",
       [](double n) { return n * std::max(1.0, n / 32768); }, kLinearLog},
      {"linear, with one jump of 2 times", [](double n) { return n < 32768 ? n : 2 * n; },
       kLinearLog},
      {"linear, with one jump of 5 times", [](double n) { return n < 32768 ? n : 5 * n; },
       kLinearLog},
  };
  for (const auto& [name, cost, limit] : costs) {
    std::vector<Rate> refused;
    for (const Scenario& scenario : kScenarios) {
      Simulation simulation(scenario);
      Rate& rate = refused.emplace_back();
      for (int64_t trial = 0; trial < Trials(); ++trial) rate.Add(!simulation.Passes(cost, limit));
    }
    ExpectAsInManual(Concat(name, " | `", BigO(limit), '`'), refused);
  }
}

}  // namespace
}  // namespace benchsieve::fit
