#include "run/pairs/priorities.h"

#include "gmock/gmock.h"

namespace benchsieve::run {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

TEST(Priorities, TheLeadingSuspectsGetTwoThirdsOfTheTime) {
  const std::vector<BenchmarkStanding> standings = {
      {.layouts = 9, .is_open = true, .estimate = -0.02, .worst_case = 0.01},
      {.layouts = 9, .is_open = true, .estimate = 0.03, .worst_case = 0.05},
      {.layouts = 9},
      {.layouts = 9, .is_open = true, .estimate = -0.01, .worst_case = 0.2},
      {.is_done = true}};
  Priorities priorities(std::nullopt);
  EXPECT_THAT(priorities.Choose(standings, false, Seconds(0)), ElementsAre(0, 1, 3));
  EXPECT_THAT(priorities.Choose(standings, false, Seconds(1)), ElementsAre(1, 3));
  EXPECT_THAT(priorities.Choose(standings, false, Seconds(2)), ElementsAre(1, 3));
  EXPECT_THAT(priorities.Choose(standings, false, Seconds(3)), ElementsAre(0, 1, 3));
  EXPECT_THAT(priorities.Choose(standings, /*has_failed=*/true, Seconds(4)), ElementsAre(1));
}

TEST(Priorities, EveryBenchmarkGetsItsFirstLayoutsAndNoMoreThanAFixedNumber) {
  const std::vector<BenchmarkStanding> standings = {{.layouts = 2},
                                                    {.layouts = 8, .is_open = true}};
  EXPECT_THAT(Priorities(std::nullopt).Choose(standings, true, {}), ElementsAre(0));
  EXPECT_THAT(Priorities(9).Choose(standings, false, {}), ElementsAre(0, 1));
  EXPECT_THAT(Priorities(2).Choose(standings, false, {}), IsEmpty());
}

TEST(Priorities, AfterAFailureOnlyLikelyRegressionsGetMoreTime) {
  const BenchmarkStanding standings[] = {
      {.layouts = 4, .is_open = true, .estimate = -0.01},
      {.layouts = 4, .is_open = true, .estimate = 0.01},
      {.layouts = 4, .is_open = true, .estimate = -0.01, .has_regressed = true},
      {.layouts = 16, .is_open = true, .estimate = -0.01, .has_regressed = true}};
  EXPECT_THAT(Priorities(std::nullopt).Choose(standings, /*has_failed=*/true, {}),
              testing::ElementsAre(1, 2, 3));
}

}  // namespace
}  // namespace benchsieve::run
