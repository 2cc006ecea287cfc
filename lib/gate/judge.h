#pragma once

#include <map>
#include <vector>

#include "gate/report.h"
#include "gate/rule.h"
#include "gate/treatment.h"

namespace benchsieve {

// Sends each comparison to the rule that suits it, and adds the findings to a report.
// The arguments must outlive it.
class Judge {
 public:
  Judge(const Matching& matching, const UnitTable& units, GateReport& report);

  // REQUIRES: both sides have values, and the treatment has a direction.
  void Add(const MatchedBenchmark& benchmark, const BenchmarkId& id, const MatchedUnit& unit,
           const Treatment& treatment);

  // Decides the comparisons that needed the whole suite to be known.
  void Finish(double false_alarms);

 private:
  struct Pending {
    std::vector<LogSamples> samples;
    std::vector<size_t> findings;
  };

  const UnitTable& units_;
  GateReport& report_;
  std::vector<bool> back_to_back_;  // By unit: a result of it has no round.
  std::map<UnitId, Pending> pending_;
  size_t single_values_ = 0;
  std::string_view splitting_key_;  // One that keeps those values apart.
  bool dropped_rounds_ = false;
};

}  // namespace benchsieve
