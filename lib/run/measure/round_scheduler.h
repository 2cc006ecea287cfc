// Its arguments must outlive it.
#pragma once

#include <chrono>
#include <map>
#include <string>
#include <vector>

#include "run/measure/results.h"
#include "run/measure/sampler.h"

namespace benchsieve::run {

// Decides which sample to take next, and when to stop. Its arguments must outlive it.
class RoundScheduler {
 public:
  RoundScheduler(const Plan& plan, Sampler& sampler, ProgressObserver& observer, bool keep_going)
      : plan_(plan), sampler_(sampler), observer_(observer), keep_going_(keep_going) {}

  // Measures each point of the shard for its fixed number of rounds.
  absl::Status RunFixed(const Shard& shard);

  // Measures until no verdict is inconclusive or the budget ends, and leaves the verdicts in
  // `results`. The looks that an earlier run in this folder took are replayed first, so that
  // resuming does not add to the error rate.
  absl::Status RunUntilSettled(const ResultsFolder& folder, Results& results);

  // True if a failure or an interruption ended the run.
  bool was_cut_short() const {
    return sampler_.interrupted() || (sampler_.any_failed() && !keep_going_);
  }
  bool is_over_budget() const;

 private:
  using Wanted =
      std::map<size_t, std::vector<std::string>>;  // By point. No names means all benchmarks.

  // Runs the rounds from `first` to `last`, and returns the last one that it reached.
  absl::StatusOr<int64_t> RunStage(int64_t first, int64_t last, const Wanted& wanted);
  absl::Status Visit(size_t point, int64_t round, const Wanted& wanted);
  bool IsDue(size_t point, int64_t round) const;
  bool IsLacking(size_t point, int64_t round) const;
  void ShowProgress(int64_t round);
  Seconds elapsed() const { return std::chrono::steady_clock::now() - start_; }

  const Plan& plan_;
  Sampler& sampler_;
  ProgressObserver& observer_;
  bool keep_going_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  size_t taken_ = 0;
  size_t planned_ = 0;  // It is 0 for `rounds: auto`.
};

}  // namespace benchsieve::run
