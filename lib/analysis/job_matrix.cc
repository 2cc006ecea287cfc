#include "analysis/job_matrix.h"

#include <algorithm>
#include <map>
#include <set>

#include "analysis/past_runs.h"
#include "text/strings.h"

namespace benchsieve {
namespace {

// Each distinct set of several configurations that one name has at one commit of the base.
std::vector<ConfigGroup> GroupsAtCommits(const CommitOrder& order,
                                         std::span<const Sided<JobMatrix::Stretches>> by_name) {
  std::set<ConfigGroup> groups;
  for (const Sided<JobMatrix::Stretches>& results : by_name) {
    std::map<size_t, std::set<ConfigId>> by_rank;
    for (const Stretch* result : results[kBase])
      by_rank[order.RankOf(result->config)].insert(result->config);
    for (const auto& [rank, configs] : by_rank) {
      if (configs.size() > 1)
        groups.insert({static_cast<uint32_t>(rank), {configs.begin(), configs.end()}});
    }
  }
  return {groups.begin(), groups.end()};
}

std::string MismatchText(std::string_view key, std::set<std::string_view> values) {
  values.erase("");
  return Concat("holds several jobs (", key, ": ", Join(values, ", "),
                "), and the new run is none of them; say which it is, as with `benchsieve convert "
                "--set ",
                key, '=', *values.begin(), "`, or pool them with --ignore ", key);
}

}  // namespace

JobMatrix::JobMatrix(const SeriesKeys& keys, const CommitOrder& order,
                     std::span<const Sided<Stretches>> by_name, const ConfigGroup& next)
    : keys_(keys), order_(order) {
  if (order.commits().empty()) return;
  const std::vector<ConfigGroup> groups = GroupsAtCommits(order, by_name);
  for (const std::string_view key : keys.KeysIn(groups)) {
    // On hosted runners the processor changes within one job, and the search for past runs allows
    // for that.
    if (key == kPackageKey || key == "cpu") continue;
    if (keys.VariationAcrossRuns(key, groups) != KeyVariation::kPairRecurs) continue;
    std::set<std::string_view> ever, lately;
    for (const ConfigGroup& group : groups) {
      std::set<std::string_view> values;
      for (const ConfigId config : group.configs) values.insert(keys.ValueOf(config, key));
      if (values.size() < 2) continue;
      ever.insert(values.begin(), values.end());
      if (group.position + kLeastCommitsToLearn > order.commits().size()) lately.merge(values);
    }
    const auto is_known = [&](ConfigId config) { return ever.contains(keys.ValueOf(config, key)); };
    if (std::ranges::any_of(next.configs, is_known)) {
      job_keys_.push_back(key);
    } else if (!lately.empty() && !next.configs.empty()) {
      mismatch_ = MismatchText(key, std::move(lately));
    }
  }
}

std::vector<std::string_view> JobMatrix::JobOf(const Stretch* result) const {
  std::vector<std::string_view> values;
  values.reserve(job_keys_.size());
  for (const std::string_view key : job_keys_) values.push_back(keys_.ValueOf(result->config, key));
  return values;
}

bool JobMatrix::KeepLatest(Sided<Stretches>& results) const {
  if (job_keys_.empty()) return order_.KeepLatest(results[kBase], !results[kNew].empty());
  std::map<std::vector<std::string_view>, Sided<Stretches>> by_job;
  for (const Side side : {kBase, kNew}) {
    for (const Stretch* result : results[side]) by_job[JobOf(result)][side].push_back(result);
  }
  bool dropped = false;
  results[kBase].clear();
  for (auto& [job, own] : by_job) {
    dropped |= order_.KeepLatest(own[kBase], !own[kNew].empty());
    results[kBase].insert(results[kBase].end(), own[kBase].begin(), own[kBase].end());
  }
  return dropped;
}

}  // namespace benchsieve
