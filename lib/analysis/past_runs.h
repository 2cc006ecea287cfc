// Finds how a benchmark of the new side ran at each commit of a base that holds several.
#pragma once

#include <span>
#include <vector>

#include "analysis/latest_commit.h"
#include "analysis/side_splitter.h"
#include "table/sample_store.h"

namespace benchsieve {

// With fewer commits, a history says too little about how one run differs from the next.
constexpr size_t kLeastCommitsToLearn = 5;

// The results of one benchmark at one commit.
using PastRun = std::vector<const Stretch*>;

// The arguments must outlive it.
class PastRunFinder {
 public:
  // `all` and `job_keys` are those of SideSplitter.
  PastRunFinder(const SeriesKeys& keys, const Sided<ConfigGroup>& all,
                std::span<const std::string_view> job_keys, const CommitOrder& order,
                bool same_machine)
      : splitter_(keys, all, job_keys), order_(order), same_machine_(same_machine) {}

  // Returns the latest runs on the new side's kind of machine, oldest first. `base` and `next` are
  // all results of one name, and `config` tells which of its benchmarks is meant.
  std::vector<PastRun> Find(std::vector<const Stretch*> base, const ConfigGroup& next,
                            ConfigId config);

 private:
  SideSplitter splitter_;
  const CommitOrder& order_;
  bool same_machine_;
};

}  // namespace benchsieve
