// Spending time where the doubt is: the patterns that select benchmarks, and the error rate.

#include <algorithm>
#include <cmath>
#include <iostream>
#include <random>

#include "record/recorder.h"
#include "run/measure/stopping_rule.h"
#include "run/workloads/name_filter.h"
#include "tests/support/cli.h"
#include "text/escape/shell.h"
#include "text/strings.h"

namespace benchsieve::run {
namespace {

using Names = std::vector<std::string>;

class NameFilterTest : public CliTest {
 protected:
  Names Selected(const std::string& command, const std::string& filter) const {
    const CliResult outcome =
        Shell(Concat(command, ShellWord(filter),
                     " | benchsieve convert | grep ^Benchmark | cut -d' ' -f1 | cut -c10-"));
    const std::vector<std::string_view> names = Split(Trim(outcome.out), '\n');
    return {names.begin(), names.end()};
  }

  // Tries each name alone, and every second one together.
  void ExpectExact(const std::string& command,
                   std::string (*make_filter)(std::span<const std::string>), size_t count) const {
    const Names all = Selected(command, std::string(kAllBenchmarks));
    ASSERT_EQ(all.size(), count);
    Names some;
    for (size_t i = 0; i < all.size(); ++i) {
      EXPECT_EQ(Selected(command, make_filter({&all[i], 1})), Names{all[i]});
      if (i % 2 == 0) some.push_back(all[i]);
    }
    EXPECT_EQ(Selected(command, make_filter(some)), some);
  }
};

TEST_F(NameFilterTest, SelectsJustThoseOfGoTest) {
  if (Shell("command -v go").status != 0) GTEST_SKIP() << "Go is not installed";
  // Go keeps its cache under HOME, which Bazel does not set.
  const CliResult built = Shell(
      "top=$PWD; export HOME=${HOME:-$top}; cd testdata/awkward && CGO_ENABLED=0 go test -c -o "
      "\"$top/awkward\"");
  ASSERT_EQ(built.status, 0) << built.err;
  for (const char* cores : {"1", "4"}) {
    ExpectExact(Concat("GOMAXPROCS=", cores, " ./awkward -test.benchtime=1x -test.bench="),
                GoFilter, 15);
  }
}

TEST_F(NameFilterTest, SelectsJustThoseOfGoogleBenchmark) {
  // Version 1.8 asks for a unit on the time, but takes it without.
  ExpectExact(ProgramWord(AWKWARD_GBENCH) +
                  " --benchmark_min_time=0.00001 --benchmark_format=json --benchmark_filter=",
              WholeNameFilter, 13);
}

struct Simulation {
  int failed = 0;
  int samples = 0;
};

struct Design {
  size_t variants = 2;
  size_t benchmarks = 10;
  bool only_look = false;  // Ten fixed rounds, in place of looks at 10, 20, 40 and 80.
};

// Runs experiments with 3% of noise. The slowdown is in the first benchmark of the last variant.
Simulation Simulate(const GateOptions& options, double slowdown, int suites, Design design = {}) {
  constexpr std::string_view kNames[] = {"0", "1", "2", "3", "4", "5", "6", "7", "8", "9"};
  std::mt19937 random(1);
  std::normal_distribution<double> noise(0, 0.03);
  Simulation simulation;
  for (int suite = 0; suite < suites; ++suite) {
    Catalog catalog;
    WarningList warnings;
    StoppingRule rule(options);
    std::vector<std::pair<int64_t, std::string>> taken;  // Round and name.
    std::vector<std::vector<double>> values(design.variants);
    std::set<std::string_view> wanted(kNames, kNames + design.benchmarks);
    const int64_t most_rounds = design.only_look ? 10 : 80;
    for (int64_t round = 0; round < most_rounds && !wanted.empty(); wanted = rule.wanted()) {
      for (const int64_t look = NextLook(round); round < look; ++round) {
        for (const std::string_view name : wanted) {
          taken.emplace_back(round, name);
          for (std::vector<double>& side : values) side.push_back(std::exp(noise(random)));
          if (name == "0") values.back().back() *= slowdown;
        }
      }
      SampleStore store(catalog, warnings);
      for (const std::vector<double>& side : values) {
        Recorder recorder({}, catalog, store, warnings);
        for (size_t i = 0; i < taken.size(); ++i) {
          if (i == 0 || taken[i].first != taken[i - 1].first)
            recorder.SetConfig("round", std::to_string(taken[i].first));
          const NamedValue time[] = {{"ns/op", side[i]}};
          recorder.AddResult(taken[i].second, 1, time, 0);
        }
      }
      EXPECT_TRUE(rule.Look(store, design.only_look).ok());
    }
    if (std::ranges::count(rule.reports(), Outcome::kFail, &GateReport::outcome) > 0)
      ++simulation.failed;
    simulation.samples += static_cast<int>(taken.size());
  }
  std::cout << simulation.failed << " of " << suites << " suites failed, with "
            << simulation.samples / suites << " samples a side\n";
  return simulation;
}

// With no threshold, only the error rate of 10% stands between noise and a false alarm.
GateOptions WithoutThreshold() {
  GateOptions options;
  options.threshold = 0;
  options.false_alarms = 0.1;
  return options;
}

TEST(StoppingRule, AllLooksTogetherKeepTheErrorRate) {
  const Simulation hard = Simulate(WithoutThreshold(), 1, 300);
  EXPECT_LE(hard.failed, 30);
  EXPECT_GT(hard.failed, 0);
  EXPECT_EQ(Simulate({}, 1, 100).failed, 0);
}

TEST(StoppingRule, AllVariantsTogetherKeepTheErrorRate) {
  for (const bool only_look : {true, false}) {
    const Design design = {.variants = 11, .benchmarks = 1, .only_look = only_look};
    EXPECT_LE(Simulate(WithoutThreshold(), 1, 300, design).failed, 30);
  }
}

TEST(StoppingRule, FindsOneSlowVariantAmongMany) {
  EXPECT_GE(Simulate({}, 1.10, 100, {.variants = 11, .benchmarks = 1}).failed, 95);
}

TEST(StoppingRule, FindsASmallSlowdownWithFewSamples) {
  const Simulation simulation = Simulate({}, 1.08, 100);
  EXPECT_GE(simulation.failed, 90);
  EXPECT_LT(simulation.samples, 100 * 800 / 3);
}

}  // namespace
}  // namespace benchsieve::run
