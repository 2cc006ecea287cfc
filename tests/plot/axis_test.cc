#include "plot/axis.h"

#include <cmath>
#include <random>
#include <set>

#include "gmock/gmock.h"
#include "text/strings.h"

namespace benchsieve::plot {
namespace {

std::string TickLabels(const Axis& axis, double low, double high, int most = 6) {
  std::vector<std::string> labels;
  for (const Tick& tick : Ruler(axis, {low, high}).Ticks(most)) labels.push_back(tick.label);
  return Join(labels, " ");
}

TEST(AxisTest, TicksAreRoundAndShareAPrefix) {
  EXPECT_EQ(TickLabels({}, 0, 10), "0 2 4 6 8 10");
  EXPECT_EQ(TickLabels({}, 696e-6, 1188e-6), "0.7m 0.8m 0.9m 1.0m 1.1m 1.2m");
  EXPECT_EQ(TickLabels({}, -2100, 900, 4), "-2k -1k 0 1k");
  EXPECT_EQ(TickLabels({.notation = Notation::kBytes}, 1024, 4096, 4), "1Ki 2Ki 3Ki 4Ki");
  EXPECT_EQ(TickLabels({.notation = Notation::kWhole}, 1, 3), "1 2 3");
  EXPECT_EQ(TickLabels({.notation = Notation::kChange}, 0.95, 1.1, 4), "-5% 0% +5% +10%");
}

TEST(AxisTest, LogTicksThinOutAsTheRangeGrows) {
  EXPECT_EQ(TickLabels({.log = true}, 10, 14), "10 11 12 13 14");
  EXPECT_EQ(TickLabels({.log = true}, 1, 20), "1 2 5 10 20");
  EXPECT_EQ(TickLabels({.notation = Notation::kFactor, .log = true}, 0.5, 8), "0.5 1 2 4 8");
  EXPECT_EQ(TickLabels({.notation = Notation::kFactor, .log = true}, 256, 2048),
            "256 512 1024 2048");
  EXPECT_EQ(TickLabels({.log = true}, 1e-7, 1e-3), "100n 1µ 10µ 100µ 1m");
  EXPECT_EQ(TickLabels({.log = true}, 1, 1e9, 4), "1 1k 1M 1G");
  EXPECT_EQ(TickLabels({.notation = Notation::kBytes, .log = true}, 256, 16384, 4),
            "256 1Ki 4Ki 16Ki");
  EXPECT_EQ(TickLabels({.notation = Notation::kChange, .log = true}, 0.05, 2),
            "-95% -90% -80% -50% 0% +100%");
  EXPECT_EQ(TickLabels({.notation = Notation::kChange, .log = true}, 0.6, 2),
            "-40% -20% 0% +25% +50% +100%");
}

TEST(AxisTest, OneValueGetsAnAxisAroundIt) {
  EXPECT_EQ(TickLabels({}, 100, 100, 3), "90 100 110");
  EXPECT_EQ(TickLabels({}, 0, 0, 3), "0 0.5 1.0");
}

TEST(AxisTest, CategoriesAreThinnedEvenly) {
  EXPECT_EQ(TickLabels({.labels = {"a", "b", "c"}}, 0, 0), "a b c");
  EXPECT_EQ(TickLabels({.labels = {"a", "b", "c", "d", "e", "f", "g"}}, 0, 0, 3), "a d g");
}

TEST(AxisTest, AnyRangeGetsDistinctTicksInOrder) {
  std::mt19937 random(1);
  std::uniform_real_distribution<double> uniform(-1, 1);
  for (int trial = 0; trial < 4000; ++trial) {
    const Axis axis{.notation = static_cast<Notation>(trial % 4), .log = trial % 8 >= 4};
    const double reach = trial % 3 == 0 ? 323 : 13;
    Extent extent;
    const double one = std::pow(10.0, std::min(308.0, reach * uniform(random)));
    extent.Include(one);
    extent.Include(one * (1 + std::pow(10.0, 12 * uniform(random))));
    if (!axis.log && trial % 5 == 0) extent.Include(-one);
    const int most = 2 + trial % 7;
    SCOPED_TRACE(testing::Message() << trial << ": " << extent.low << " to " << extent.high);

    const Ruler ruler(axis, extent);
    const std::vector<Tick> ticks = ruler.Ticks(most);
    ASSERT_THAT(ticks, testing::SizeIs(testing::AllOf(testing::Ge(1), testing::Le(most))));
    ASSERT_LE(ruler.Position(extent.low), ruler.Position(extent.high));
    std::set<std::string> labels;
    for (size_t i = 0; i < ticks.size(); ++i) {
      ASSERT_TRUE(labels.insert(ticks[i].label).second) << ticks[i].label;
      ASSERT_TRUE(i == 0 || ticks[i - 1].value < ticks[i].value);
    }
  }
}

}  // namespace
}  // namespace benchsieve::plot
