// Prints the table of rates in docs/reference/trend.md. An argument sets the number of suites in
// each cell.

#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "tests/trend/simulation.h"

namespace benchsieve::trend {
namespace {

struct Row {
  const char* name;
  Scenario scenario;
};

void PrintRates(size_t suites) {
  const Row rows[] = {
      {"1% to 5% noise", {}},
      {"1% noise", {.noise = {0.01, 0.01}}},
      {"3% noise", {.noise = {0.03, 0.03}}},
      {"5% noise", {.noise = {0.05, 0.05}}},
      {"50 points", {.points = 50}},
      {"20 points", {.points = 20}},
      {"1,000 series", {.series = 1000}},
      {"4 series", {.series = 4}},
      {"5% of points 10% to 100% slower", {.noise = {.outliers = 0.05}}},
      {"30% of points 15% slower", {.noise = {.second_mode = 0.3}}},
      {"correlation 0.5 between neighbours", {.noise = {.correlation = 0.5}}},
      {"the whole suite changes or creeps, 30 points", {.points = 30, .stride = 1}},
      {"rounded to whole numbers near 12", {.noise = {.ticks = 12}}},
      {"1% noise after a past with 20%", {.noise = {.least = 0.01, .most = 0.01, .past = 20}}},
      {"2% noise after a past with 8%", {.noise = {.least = 0.02, .most = 0.02, .past = 4}}},
      {"5% noise after a past with 1%", {.noise = {.least = 0.05, .most = 0.05, .past = 0.2}}},
  };
  std::puts(
      "| History | Steady suites with any change | 10% step | 25% in the last three points | "
      "50% at the last point | 15% creep | 42% creep in the last 14 points |\n"
      "|---|--:|--:|--:|--:|--:|--:|");
  for (auto [name, scenario] : rows) {
    Dice dice(1);
    scenario.suites = suites;
    std::printf("| %s | %.1f%% |", name, 100 * FalseSuiteRate(scenario, dice));
    scenario.suites = std::max<size_t>(1, 5 * scenario.stride * suites / scenario.series);
    for (const auto truth :
         {TenPercentStep, QuarterMoreInLastThree, HalfMoreAtLastPoint, SlowCreep, SteepCreep}) {
      std::printf(" %.1f%% |", 100 * FoundRate(scenario, truth, dice));
    }
    std::puts("");
    std::fflush(stdout);
  }
}

}  // namespace
}  // namespace benchsieve::trend

int main(int argc, char** argv) {
  const long suites = argc > 1 ? std::strtol(argv[1], nullptr, 10) : 1000;
  if (suites < 1) {
    std::fputs("usage: trend_rates [SUITES]\n", stderr);
    return 2;
  }
  benchsieve::trend::PrintRates(suites);
}
