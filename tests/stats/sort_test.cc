#include "stats/sort.h"

#include <algorithm>
#include <cmath>
#include <random>

#include "gtest/gtest.h"

namespace benchsieve {
namespace {

TEST(SortValues, EqualsTheStandardSortOnEveryShapeOfSample) {
  std::mt19937_64 random(1);
  std::normal_distribution<double> normal;
  const std::function<double()> shapes[] = {
      [&] { return 100 + normal(random); },
      [&] { return std::round(3 * normal(random)); },
      [&] { return random() % 100 == 0 ? 1e300 * normal(random) : 1 + 1e-15 * normal(random); },
      [&] { return std::ldexp(normal(random), static_cast<int>(random() % 2090) - 1070); },
      [&] { return random() % 2 == 0 ? INFINITY : -INFINITY; },
  };
  std::vector<double> scratch;
  for (const auto& shape : shapes) {
    for (const size_t size : {0, 1, 24, 25, 300, 20'000}) {
      std::vector<double> values(size);
      std::ranges::generate(values, shape);
      std::vector<double> expected = values;
      std::ranges::sort(expected);
      SortValues(values, scratch);
      EXPECT_EQ(values, expected);
    }
  }
}

}  // namespace
}  // namespace benchsieve
