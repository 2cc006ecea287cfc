// The rates of the rule in a seeded simulation of clusters with four benchmarks and 2% noise.
// `--gtest_also_run_disabled_tests` prints the table of docs/reference/outliers.md.

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <random>

#include "gtest/gtest.h"
#include "outliers/rule.h"

namespace benchsieve::outliers {
namespace {

constexpr size_t kBenchmarks = 4;

struct Cluster {
  size_t nodes = 64;
  double noise = 0.02;
  size_t least_samples = 1;  // Each node has from these to those.
  size_t most_samples = 1;
  bool has_heavy_tails = false;  // Student's t with three degrees of freedom.
  size_t bad_nodes = 0;          // They are 15% slower.
  size_t bad_benchmarks = kBenchmarks;
};

struct Rates {
  double false_alarms = 0;  // The share of clusters in which a sound node is named.
  double named = 0;         // The share of bad nodes.
  double named_or_suspect = 0;
};

Rates Simulate(const Cluster& cluster, int trials) {
  std::mt19937_64 random(1);
  std::normal_distribution<double> normal;
  std::student_t_distribution<double> heavy(3);
  StudentT student;
  const PeerTest test = {.chance = 0.01 / static_cast<double>(kBenchmarks * cluster.nodes)};
  const double share = 1.0 / trials;
  Rates rates;
  std::vector<Reading> readings(cluster.nodes);
  std::vector<double> samples;
  for (int trial = 0; trial < trials; ++trial) {
    std::vector<Standing> worst(cluster.nodes);
    for (size_t benchmark = 0; benchmark < kBenchmarks; ++benchmark) {
      for (size_t node = 0; node < cluster.nodes; ++node) {
        samples.resize(
            std::uniform_int_distribution(cluster.least_samples, cluster.most_samples)(random));
        for (double& sample : samples)
          sample = cluster.noise * (cluster.has_heavy_tails ? heavy(random) : normal(random));
        std::ranges::sort(samples);
        const bool is_bad = node < cluster.bad_nodes && benchmark < cluster.bad_benchmarks;
        readings[node] = {(is_bad ? 1.15 : 1) * std::exp(samples[(samples.size() - 1) / 2]),
                          samples.size()};
      }
      const PeerVerdicts verdicts = JudgeAgainstPeers(readings, test, student);
      for (size_t node = 0; node < cluster.nodes; ++node)
        worst[node] = std::max(worst[node], verdicts.standings[node]);
    }
    const auto first_sound = worst.begin() + static_cast<ptrdiff_t>(cluster.bad_nodes);
    rates.false_alarms += std::count(first_sound, worst.end(), Standing::kSlow) > 0 ? share : 0;
    for (auto node = worst.begin(); node != first_sound; ++node) {
      rates.named += *node == Standing::kSlow ? share / static_cast<double>(cluster.bad_nodes) : 0;
      rates.named_or_suspect +=
          *node != Standing::kSound ? share / static_cast<double>(cluster.bad_nodes) : 0;
    }
  }
  return rates;
}

// The expected figures come from a simulation of the same rule that was written apart from ours.
TEST(OutlierRates, EightNodes) {
  EXPECT_NEAR(Simulate({.nodes = 8}, 4000).false_alarms, 0.005, 0.005);
  EXPECT_NEAR(Simulate({.nodes = 8, .noise = 0.2}, 4000).false_alarms, 0.013, 0.006);
  EXPECT_NEAR(Simulate({.nodes = 8, .bad_nodes = 1}, 1000).named, 0.88, 0.04);
  const Rates in_one = Simulate({.nodes = 8, .bad_nodes = 1, .bad_benchmarks = 1}, 1000);
  EXPECT_NEAR(in_one.named, 0.41, 0.06);
  EXPECT_NEAR(in_one.named_or_suspect, 0.96, 0.03);
  EXPECT_NEAR(
      Simulate(
          {.nodes = 8, .least_samples = 3, .most_samples = 3, .bad_nodes = 1, .bad_benchmarks = 1},
          1000)
          .named,
      0.87, 0.04);
  EXPECT_NEAR(Simulate({.nodes = 8, .bad_nodes = 2}, 1000).named, 0.70, 0.05);
  EXPECT_NEAR(Simulate({.nodes = 8, .bad_nodes = 2, .bad_benchmarks = 1}, 1000).named, 0.28, 0.05);
}

TEST(OutlierRates, SixtyFourNodes) {
  EXPECT_LE(Simulate({}, 1500).false_alarms, 0.015);
  EXPECT_GE(Simulate({.bad_nodes = 1, .bad_benchmarks = 1}, 300).named, 0.97);
  EXPECT_GE(Simulate({.bad_nodes = 21, .bad_benchmarks = 1}, 300).named, 0.95);
  EXPECT_LE(Simulate({.most_samples = 5}, 600).false_alarms, 0.02);
}

TEST(OutlierRates, MoreSamplesTameHeavyTails) {
  EXPECT_GE(Simulate({.has_heavy_tails = true}, 100).false_alarms, 0.5);
  EXPECT_LE(
      Simulate({.least_samples = 7, .most_samples = 7, .has_heavy_tails = true}, 300).false_alarms,
      0.08);
}

TEST(OutlierRates, DISABLED_Table) {
  for (const size_t nodes : {8, 64, 2000}) {
    const int sound = nodes > 100 ? 4000 : 10'000;
    const int few = nodes > 100 ? 500 : 4000;
    const auto print = [](double share) { std::printf(" %.1f%% |", 100 * share); };
    std::printf("| %zu |", nodes);
    print(Simulate({nodes}, sound).false_alarms);
    print(Simulate({nodes, 0.2}, sound).false_alarms);
    print(Simulate({.nodes = nodes, .most_samples = 5}, few).false_alarms);
    for (const size_t samples : {1, 3, 7})
      print(Simulate({nodes, 0.02, samples, samples, true}, few).false_alarms);
    std::printf("\n| %zu |", nodes);
    print(Simulate({.nodes = nodes, .bad_nodes = 1}, 1000).named);
    const Rates in_one = Simulate({.nodes = nodes, .bad_nodes = 1, .bad_benchmarks = 1}, 1000);
    print(in_one.named);
    print(in_one.named_or_suspect);
    print(Simulate({nodes, 0.02, 3, 3, false, 1, 1}, 1000).named);
    print(Simulate({.nodes = nodes, .bad_nodes = nodes / 3}, 1000).named);
    const double third_in_one =
        Simulate({.nodes = nodes, .bad_nodes = nodes / 3, .bad_benchmarks = 1}, 1000).named;
    print(third_in_one);
    std::printf("\n");
    EXPECT_GE(third_in_one, nodes > 8 ? 0.95 : 0.2);
  }
}

}  // namespace
}  // namespace benchsieve::outliers
