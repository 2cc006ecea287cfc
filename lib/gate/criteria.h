// Works out how each benchmark is judged in each unit, from the flags and the policy.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "analysis/judged_units.h"
#include "analysis/two_sides.h"
#include "gate/options.h"
#include "query/matcher.h"
#include "query/query_index.h"
#include "text/diagnostic.h"

namespace benchsieve {

// How one benchmark is judged in one unit: as the unit usually is, unless the policy differs.
struct Criteria : JudgedUnit {
  Action action = Action::kFail;
  std::optional<double> limit;
  const PolicyRule* rule = nullptr;  // The one that applies.
};

// Applies flags and policy. Of the rules that match, the last applies, and it alone; but a
// direction is a fact about a unit, and holds until a later rule gives another.
// The arguments must outlive it.
class CriteriaFinder {
 public:
  // `label` is the value of `.file`.
  CriteriaFinder(const GateOptions& options, const Catalog& catalog, std::string_view label);

  absl::StatusOr<Criteria> For(const MatchedBenchmark& benchmark, UnitId unit);

  // How the inputs spell a tidy unit.
  std::string_view Spelling(UnitId unit) const { return catalog_.units[spellings_[unit]]; }

  // For the rules and thresholds that have had no effect.
  std::vector<Diagnostic> Warnings() const;

 private:
  struct Rule {
    const PolicyRule* rule;
    Matcher matcher;
    std::vector<std::optional<double>> limits;  // By unit; empty if the rule has no limit.
    bool matched = false;
    bool applied = false;
    const PolicyRule* lifted_by = nullptr;  // A later rule that has taken its limit away.
  };

  bool HasLapsed(const PolicyRule& rule) const;

  const GateOptions& options_;
  const Catalog& catalog_;
  std::vector<Rule> rules_;
  QueryIndex rule_index_;
  std::vector<UnitId> spellings_;
  std::vector<std::optional<Criteria>> defaults_;  // By unit.
};

}  // namespace benchsieve
