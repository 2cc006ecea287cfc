// Compares simulated profiles, whose true costs are known.

#include "cause/differential.h"

#include <cmath>
#include <random>

#include "cause/source_changes.h"
#include "gmock/gmock.h"
#include "text/strings.h"

namespace benchsieve::cause {
namespace {

using Costs = std::map<std::string, double>;  // By a stack such as `main;Sort`.

profile::Profile Sampled(const Costs& costs, std::mt19937& random) {
  double total = 0;
  for (const auto& [stack, cost] : costs) total += cost;
  profile::Profile profile;
  for (const auto& [names, cost] : costs) {
    profile::Stack& stack = profile.emplace_back();
    for (const std::string_view name : Split(names, ';'))
      stack.frames.push_back({std::string(name), "a.c", 1, true});
    stack.weight = std::poisson_distribution<int>(1000 * cost / total)(random);
  }
  return profile;
}

// Takes rounds as a run does. Only `Edited` has changed.
Explanation Explain(const Sided<Costs>& costs, const MeasuredChange& change, std::mt19937& random) {
  const SourceLookup look_up = [](const std::string& function, const std::string& /*file*/,
                                  const auto& /*lines*/) {
    return SourcePlace{7, function == "Edited"};
  };
  Sided<std::vector<profile::Profile>> rounds;
  Differential result;
  while (!result.is_clear && rounds[kBase].size() < 12) {
    for (const Side side : {kBase, kNew}) rounds[side].push_back(Sampled(costs[side], random));
    result = CompareProfiles(rounds, /*is_sampled=*/true, change, look_up);
  }
  return result.explanation;
}

TEST(Differential, NamesTheFunctionThatGrewAndNoneIfNoneDid) {
  const Costs base = {{"main;A", 10}, {"main;B", 30}, {"main;Edited", 10}, {"main;D", 10}};
  Costs slower = base;
  slower["main;Edited"] = 16;
  std::mt19937 random(1);
  int named = 0, blamed = 0;
  for (int trial = 0; trial < 100; ++trial) {
    const std::vector<FunctionCost> causes = Explain({base, slower}, {{60, 66}, 1}, random).causes;
    const bool is_right = causes.size() == 1 && causes[0].function == "Edited" &&
                          causes[0].changed && causes[0].line == 7 &&
                          std::abs(causes[0].Growth() - 6) < 2;
    named += is_right ? 1 : 0;
    // The measured change is only the noise of the pairs.
    blamed += Explain({base, base}, {{60, 61}, 2}, random).causes.empty() ? 0 : 1;
  }
  EXPECT_GE(named, 98);
  EXPECT_EQ(blamed, 0);
}

TEST(Differential, NamesTheChangedCallerOfFunctionsThatAllGrew) {
  std::mt19937 random(2);
  const std::vector<FunctionCost> causes =
      Explain({Costs{{"main;Edited;A", 10}, {"main;Edited;B", 10}, {"main;C", 40}},
               Costs{{"main;Edited;A", 20}, {"main;Edited;B", 20}, {"main;C", 40}}},
              {{60, 80}, 1}, random)
          .causes;
  ASSERT_EQ(causes.size(), 3);
  EXPECT_EQ(causes[2].function, "Edited");
  EXPECT_TRUE(causes[2].includes_callees);
  EXPECT_NEAR(causes[2].Growth(), 20, 3);
}

TEST(Differential, UntimedWorkIsNotBlamed) {
  std::mt19937 random(3);
  const std::vector<FunctionCost> causes =
      Explain({Costs{{"Prepare", 30}, {"Edited", 10}}, Costs{{"Prepare", 30}, {"Edited", 20}}},
              {.levels = {10, 20}, .margin = 0.5, .untimed = 30}, random)
          .causes;
  ASSERT_EQ(causes.size(), 1);
  EXPECT_NEAR(causes[0].Growth(), 10, 1.5);
}

std::pair<int, int> Definition(std::string_view source, std::string_view function, int first,
                               int last) {
  const git::LineRange lines = DefinitionIn(source, function, {first, last});
  return {lines.first, lines.last};
}

TEST(Definition, IsFoundAroundTheLinesThatAProfileShows) {
  constexpr std::string_view kCpp = R"(// Calls Push.
template <typename T>
void Heap<T>::Push(
    T item)
{
  if (Push(item)) {
#if FAST
    Sift();
  }
done:
  return;
}
int operator<(A a, A b) { return a.x < b.x; }
)";
  EXPECT_EQ(Definition(kCpp, "n::Heap<std::pair<int, int> >::Push", 8, 11), std::pair(3, 12));
  EXPECT_EQ(Definition(kCpp, "operator<", 13, 13), std::pair(13, 13));
  EXPECT_EQ(Definition(kCpp, "Gone", 99, 99), std::pair(99, 99));
  constexpr std::string_view kPython =
      "class A:\n  @cache\n  def f(\n    x,\n  ):\n    y = x\n\n    return y\n  def g(): pass\n";
  EXPECT_EQ(Definition(kPython, "A.f", 2, 2), std::pair(2, 8));
}

}  // namespace
}  // namespace benchsieve::cause
