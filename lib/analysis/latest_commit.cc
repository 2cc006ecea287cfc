#include "analysis/latest_commit.h"

#include <algorithm>
#include <optional>

#include "absl/time/time.h"

namespace benchsieve {
namespace {

std::optional<absl::Time> DateOf(const SeriesKeys& keys, ConfigId config) {
  for (const std::string_view key : {"date", "timestamp", "time"}) {
    const std::string value(keys.ValueOf(config, key));
    for (const char* format :
         {"%Y-%m-%d%ET%H:%M:%E*S%Ez", "%Y-%m-%d %H:%M:%E*S %z", "%Y-%m-%d%ET%H:%M%Ez",
          "%Y-%m-%d%ET%H:%M:%E*S", "%Y-%m-%d %H:%M:%E*S", "%Y-%m-%d", "%s"}) {
      if (absl::Time time; absl::ParseTime(format, value, &time, nullptr)) return time;
    }
  }
  return std::nullopt;
}

}  // namespace

CommitOrder::CommitOrder(const SeriesKeys& keys, std::span<const ConfigId> configs,
                         bool ignore_dates)
    : keys_(keys) {
  if (keys.IsIgnored(kCommitKey)) return;
  absl::flat_hash_map<std::string_view, std::optional<absl::Time>> dates;
  bool all_dated = !ignore_dates;
  for (const ConfigId config : configs) {
    const std::string_view commit = keys.ValueOf(config, kCommitKey);
    if (commit.empty() || dates.contains(commit)) continue;
    commits_.push_back(commit);
    all_dated &= (dates[commit] = DateOf(keys, config)).has_value();
  }
  if (commits_.size() < 2) {
    commits_.clear();
    return;
  }
  if (all_dated) {
    std::ranges::stable_sort(commits_, {}, [&](std::string_view commit) { return dates[commit]; });
  }
  // Results that name no commit have the rank 0, and so count as the oldest.
  absl::flat_hash_map<std::string_view, size_t> rank_of;
  for (size_t i = 0; i < commits_.size(); ++i) rank_of[commits_[i]] = i + 1;
  for (const ConfigId config : configs) {
    size_t& latest = latest_by_package_[keys.PackageOf(config)];
    latest = std::max(latest, ranks_[config] = rank_of[keys.ValueOf(config, kCommitKey)]);
  }
}

bool CommitOrder::KeepLatest(std::vector<const Stretch*>& results, bool keep_older) const {
  if (commits_.empty()) return false;
  absl::flat_hash_map<std::string_view, size_t> own_latest;
  for (const Stretch* result : results) {
    size_t& latest = own_latest[keys_.PackageOf(result->config)];
    latest = std::max(latest, ranks_.at(result->config));
  }
  const auto& latest = keep_older ? own_latest : latest_by_package_;
  return std::erase_if(results, [&](const Stretch* result) {
           return ranks_.at(result->config) < latest.at(keys_.PackageOf(result->config));
         }) > 0;
}

}  // namespace benchsieve
