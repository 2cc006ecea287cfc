#pragma once

#include <map>
#include <memory>
#include <span>
#include <string>

#include "query/query.h"
#include "run/measure/stopping_rule.h"
#include "run/plan/plan.h"
#include "run/store/journal.h"

namespace benchsieve::run {

// The samples in an experiment's journals, and the verdicts on them.
// Its arguments must outlive it, and it the stores and reports that it hands out.
class Results {
 public:
  Results(const Plan& plan, std::span<const Journal> journals, const GateOptions& options)
      : plan_(plan), journals_(journals), looks_(options) {}

  // Asks for the verdicts on the rounds up to this one. See Looks::Look.
  absl::Status Look(int64_t last_round, bool only_look);
  const Looks& looks() const { return looks_; }

  // For each point that has any, the benchmarks of Looks::wanted.
  std::map<size_t, std::vector<std::string>> WantedByPoint() const;

  // Everything, with one input for each variant, and names in the order of the ranges.
  absl::StatusOr<std::unique_ptr<SampleStore>> All() {
    return Read(INT64_MAX, Query(), /*by_point=*/true);
  }

 private:
  absl::StatusOr<std::unique_ptr<SampleStore>> Read(int64_t last_round, const Query& query,
                                                    bool by_point);

  const Plan& plan_;
  std::span<const Journal> journals_;
  Catalog catalog_;
  WarningList warnings_;  // They were said when the samples were taken.
  Looks looks_;
  std::unique_ptr<SampleStore> judged_;
  std::map<std::string, size_t, std::less<>> points_;  // By the name of a benchmark.
};

}  // namespace benchsieve::run
