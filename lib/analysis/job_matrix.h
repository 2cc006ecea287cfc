// In a team's history several jobs may store results for each commit, such as one with `os: alpine`
// and one with `os: debian`. A new run must meet the results of its own job, also if the latest
// commit has only those of another.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/latest_commit.h"
#include "analysis/side_splitter.h"
#include "table/sample_store.h"

namespace benchsieve {

// The arguments must outlive it.
class JobMatrix {
 public:
  using Stretches = std::vector<const Stretch*>;

  // `by_name` has all results of each name, and `order` is that of the base's commits.
  JobMatrix(const SeriesKeys& keys, const CommitOrder& order,
            std::span<const Sided<Stretches>> by_name, const ConfigGroup& next);

  // The keys that tell the jobs apart, and in which the new side is like one of them.
  std::span<const std::string_view> keys() const { return job_keys_; }

  // Says in which key the new side is like none of the jobs. It is empty if there is no such key.
  const std::string& mismatch() const { return mismatch_; }

  // Keeps the latest commit of each job among the base's results of one name. A job keeps an older
  // commit than the side's latest only if the new side has the name in that job. Returns true if
  // that drops any.
  bool KeepLatest(Sided<Stretches>& results) const;

 private:
  std::vector<std::string_view> JobOf(const Stretch* result) const;

  const SeriesKeys& keys_;
  const CommitOrder& order_;
  std::vector<std::string_view> job_keys_;
  std::string mismatch_;
};

}  // namespace benchsieve
