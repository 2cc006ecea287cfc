// A side that holds several commits is a history, and only its latest commit stands for it. Pooling
// them would compare with a mixture of old speeds. The earlier ones only tell of the noise.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "analysis/series_keys.h"
#include "table/sample_store.h"

namespace benchsieve {

// The order of one side's commits: that of their dates if all have one, or else that of the input.
class CommitOrder {
 public:
  // `configs` are those of the side's results, in the order of the input. `keys` must outlive it.
  CommitOrder(const SeriesKeys& keys, std::span<const ConfigId> configs, bool ignore_dates);

  // These are in order, oldest first. There are none unless the side has several.
  std::span<const std::string_view> commits() const { return commits_; }

  // Greater is later, and 0 is for results that name no commit. REQUIRES: there are commits.
  size_t RankOf(ConfigId config) const { return ranks_.at(config); }

  // False if the side has a later commit with results of that package.
  bool IsLatest(ConfigId config) const {
    return commits_.empty() || RankOf(config) == latest_by_package_.at(keys_.PackageOf(config));
  }

  // Keeps the latest commit of each package among the results of one name, and returns true if that
  // drops any. A benchmark that the side's latest commit lacks is kept only if `keep_older`.
  bool KeepLatest(std::vector<const Stretch*>& results, bool keep_older) const;

 private:
  const SeriesKeys& keys_;
  std::vector<std::string_view> commits_;
  absl::flat_hash_map<ConfigId, size_t> ranks_;
  absl::flat_hash_map<std::string_view, size_t> latest_by_package_;
};

}  // namespace benchsieve
