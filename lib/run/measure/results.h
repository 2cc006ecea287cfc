// Reads an experiment's samples back from its journals, and hands them to the stopping rule.
// Verdicts always come from the journals, so a resumed run is no special case.
#pragma once

#include <map>
#include <memory>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "query/query.h"
#include "run/measure/stopping_rule.h"
#include "run/plan/plan.h"
#include "run/store/journal.h"

namespace benchsieve::run {

// Its arguments must outlive it, and it must outlive the stores and reports that it returns.
class Results {
 public:
  Results(const Plan& plan, std::span<const Journal> journals, const GateOptions& options)
      : plan_(plan),
        journals_(journals),
        stopping_rule_(options, plan.experiment.HasBaseRevision()) {
    catalog_.harness = "run";
  }

  // Asks for the verdicts on the rounds up to this one. See StoppingRule::Look.
  absl::Status Look(int64_t last_round, bool only_look);
  const StoppingRule& stopping_rule() const { return stopping_rule_; }

  // Returns the benchmarks of StoppingRule::wanted, by point. An empty list means all of them.
  std::map<size_t, std::vector<std::string>> WantedByPoint() const;

  // Returns all samples, with one input for each variant, and names in the order of the ranges.
  absl::StatusOr<std::unique_ptr<SampleStore>> All() {
    return Read(INT64_MAX, Query(), /*by_point=*/true);
  }

 private:
  // Where the samples of one benchmark were taken.
  struct Occurrence {
    size_t point = 0;
    std::set<size_t> variants;
  };

  absl::StatusOr<std::unique_ptr<SampleStore>> Read(int64_t last_round, const Query& query,
                                                    bool by_point);

  const Plan& plan_;
  std::span<const Journal> journals_;
  Catalog catalog_;
  WarningList warnings_;  // They were shown when the samples were taken.
  StoppingRule stopping_rule_;
  std::unique_ptr<SampleStore> judged_;
  std::map<std::string, Occurrence, std::less<>> occurrences_;  // By the name of a benchmark.
};

}  // namespace benchsieve::run
