// Sends each comparison to the rule that suits it, and adds the findings to a report.
#pragma once

#include <map>
#include <vector>

#include "gate/allocations.h"
#include "gate/criteria.h"
#include "gate/report.h"
#include "gate/rule.h"

namespace benchsieve {

// The arguments must outlive it.
class Judge {
 public:
  Judge(const Matching& matching, const Catalog& catalog, GateReport& report);

  // REQUIRES: both sides have values, and the criteria have a direction.
  void Add(const MatchedBenchmark& benchmark, const BenchmarkId& id, const MatchedUnit& unit,
           const Criteria& criteria);

  // Decides all comparisons, for many of which the whole suite must be known.
  void Finish(double false_alarms);

 private:
  struct Pending {
    std::vector<LogSamples> samples;
    std::vector<double> signs;
    std::vector<size_t> findings;
  };

  // A comparison, and what became of it in Examine.
  struct Case {
    const MatchedBenchmark* benchmark;
    const MatchedUnit* unit;
    bool exact_unit;
    Sided<Extent> extents;
    LogSamples samples;  // Empty unless it is for the rule of noisy measurements.
    bool dropped_rounds = false;
  };

  // Decides the finding if its own values are enough. It touches nothing else, so that any number
  // of threads may call it.
  void Examine(Case& examined, Finding& finding) const;
  // Returns false, having changed nothing, unless the rule for a history applies.
  bool ExamineAgainstPast(Case& examined, Finding& finding) const;
  void Note(size_t index);
  Design DesignOf(const Case& examined) const;

  const Catalog& catalog_;
  GateReport& report_;
  std::vector<bool> back_to_back_;  // By unit: a result of it has no round.
  int64_t rounds_per_layout_ = 0;   // It is 0 unless the rounds are pairs.
  std::vector<Case> cases_;         // One for each of the report's findings.
  std::map<std::pair<UnitId, Design>, Pending> pending_;
  std::vector<ExactComparison> exact_;
  size_t single_values_ = 0;
  std::string_view splitting_key_;  // One that keeps those values apart.
  bool dropped_rounds_ = false;
};

}  // namespace benchsieve
