// Bisects simulated histories, whose true culprits are known.

#include "cause/bisection.h"

#include <algorithm>
#include <cmath>
#include <iostream>
#include <map>
#include <random>
#include <set>

#include "gmock/gmock.h"

namespace benchsieve::cause {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;

// Commits are named by numbers. Real layouts scatter by 2% to 4%, and now and then by far more.
// Each commit also has a small lasting offset, which no number of layouts averages out.
class SimulatedProject final : public BisectedProject {
 public:
  SimulatedProject(int commits, size_t seed) : random_(seed) {
    for (int i = 0; i <= commits; ++i) {
      path.push_back(std::to_string(i));
      levels[path.back()] = 0.002 * normal_(random_);
    }
    noise = std::uniform_real_distribution(0.02, 0.04)(random_);
  }

  void AddStep(size_t commit, double size) {
    for (size_t i = commit; i < path.size(); ++i) levels[path[i]] += size;
  }

  Bisection Run() { return Bisect(path, levels[path.back()] - levels[path[0]], *this).value(); }

  absl::StatusOr<std::optional<Reading>> Measure(const std::string& base,
                                                 const std::string& next) override {
    if (readings++ == budget) return absl::DeadlineExceededError("");
    if (broken.contains(base) || broken.contains(next)) return std::nullopt;
    const double scatter = random_() % 20 == 0 ? 4 * noise : noise;
    return Reading{0, levels.at(next) - levels.at(base) + scatter * normal_(random_)};
  }
  absl::StatusOr<std::vector<CommitPath>> BranchesOf(const std::string& commit,
                                                     const std::string& /*parent*/) override {
    return branches[commit];
  }
  void Probed(const Probe& /*probe*/, size_t /*suspects*/) override {}

  CommitPath path;
  std::map<std::string, double> levels;
  std::map<std::string, std::vector<CommitPath>> branches;
  std::set<std::string> broken;
  double noise = 0;
  int readings = 0;
  int budget = -1;

 private:
  std::mt19937 random_;
  std::normal_distribution<double> normal_;
};

TEST(Bisection, NamesAWrongCommitInAtMostOneOfAHundredLongHistories) {
  constexpr int kHistories = 400;
  std::mt19937 random(1);
  int right = 0, wrong = 0, readings = 0;
  for (int history = 0; history < kHistories; ++history) {
    SimulatedProject project(1000, random());
    const size_t culprit = 1 + random() % 1000;
    project.AddStep(culprit, std::log(1.05));
    const Bisection result = project.Run();
    const auto is_wrong = [&](const Step& step) {
      return step.commits != CommitPath{project.path[culprit]};
    };
    wrong += std::ranges::any_of(result.steps, is_wrong) ? 1 : 0;
    right += result.steps.size() == 1 && !is_wrong(result.steps[0]) ? 1 : 0;
    readings += project.readings;
  }
  std::cout << "right " << right << ", wrong " << wrong << ", layouts " << readings / kHistories
            << '\n';
  EXPECT_LE(wrong, kHistories / 100);
  EXPECT_GE(right, kHistories * 97 / 100);
}

TEST(Bisection, ReportsBothOfTwoStepsAndTheLargerFirst) {
  int both = 0;
  for (uint32_t seed = 0; seed < 50; ++seed) {
    SimulatedProject project(100, seed);
    project.noise = 0.02;
    project.AddStep(20, seed % 2 == 0 ? 0.06 : 0.11);
    project.AddStep(70, seed % 2 == 0 ? 0.11 : 0.06);
    const Bisection result = project.Run();
    const bool is_right = result.steps.size() == 2 &&
                          result.suspects[0] == (seed % 2 == 0 ? "70" : "20") &&
                          result.steps[1].commits[0] == (seed % 2 == 0 ? "20" : "70");
    both += is_right ? 1 : 0;
  }
  EXPECT_GE(both, 47);
}

TEST(Bisection, SkipsBrokenCommitsAndListsThemIfTheyHideTheStep) {
  SimulatedProject project(32, 1);
  project.AddStep(20, 0.2);
  project.broken = {"15", "16", "17"};
  EXPECT_THAT(project.Run().suspects, ElementsAre("20"));
  project.broken = {"19", "20"};
  EXPECT_THAT(project.Run().suspects, ElementsAre("19", "20", "21"));
}

TEST(Bisection, DescendsIntoAMergeUnlessItsBranchIsInnocent) {
  SimulatedProject project(8, 2);
  project.AddStep(5, 0.2);
  project.branches["5"] = {{"2", "a", "b", "c"}};
  project.levels.insert({{"a", 0}, {"b", 0.2}, {"c", 0.2}});
  const Bisection result = project.Run();
  EXPECT_THAT(result.suspects, ElementsAre("b"));
  EXPECT_EQ(result.steps.at(0).merge, "5");
  project.levels["b"] = project.levels["c"] = 0;
  EXPECT_THAT(project.Run().suspects, ElementsAre("5"));
}

TEST(Bisection, BlamesNobodyForACreepOrForNothing) {
  SimulatedProject creeping(50, 3), steady(50, 4);
  for (size_t commit = 1; commit <= 50; ++commit) creeping.AddStep(commit, 0.003);
  EXPECT_EQ(creeping.Run().ending, Bisection::Ending::kGradual);
  EXPECT_EQ(Bisect(steady.path, 0.2, steady).value().ending, Bisection::Ending::kVanished);
}

TEST(Bisection, KeepsTheRangeThatIsLeftWhenTheTimeRunsOut) {
  SimulatedProject project(1000, 5);
  project.AddStep(700, 0.5);
  project.budget = 15;
  const Bisection result = project.Run();
  EXPECT_EQ(result.ending, Bisection::Ending::kOutOfTime);
  EXPECT_THAT(result.steps, IsEmpty());
  EXPECT_THAT(result.suspects, Contains("700"));
  EXPECT_LE(result.suspects.size(), 250);
}

}  // namespace
}  // namespace benchsieve::cause
