#include "analysis/past_runs.h"

#include <algorithm>
#include <set>

namespace benchsieve {

std::vector<PastRun> PastRunFinder::Find(std::vector<const Stretch*> base, const ConfigGroup& next,
                                         ConfigId config) {
  // Older runs would add little, and the machine may have aged since.
  constexpr size_t kMostRuns = 100;
  const auto rank_of = [&](const Stretch* stretch) { return order_.RankOf(stretch->config); };
  std::ranges::stable_sort(base, {}, rank_of);
  std::vector<PastRun> runs;
  while (!base.empty() && runs.size() < kMostRuns && rank_of(base.back()) > 0) {
    PastRun run;
    std::set<ConfigId> configs;
    for (const size_t rank = rank_of(base.back()); !base.empty() && rank_of(base.back()) == rank;
         base.pop_back()) {
      run.push_back(base.back());
      configs.insert(base.back()->config);
    }
    // Each commit meets the new side as it would if it were the whole base.
    for (const BenchmarkConfigs& part :
         splitter_.Split({{{kBase, {configs.begin(), configs.end()}}, next}})) {
      if (!std::ranges::binary_search(part.sides[kNew].configs, config)) continue;
      if (part.machine_differs && !same_machine_) break;
      std::erase_if(run, [&](const Stretch* stretch) {
        return !std::ranges::binary_search(part.sides[kBase].configs, stretch->config);
      });
      std::ranges::reverse(run);
      if (!run.empty()) runs.push_back(run);
    }
  }
  std::ranges::reverse(runs);
  return runs;
}

}  // namespace benchsieve
