// Decides when an experiment has enough samples. As in any sequential test, the samples so far are
// judged from time to time, and each such judgement is called a look. Every look is a chance of a
// false alarm, so the looks share one error rate.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "gate/report.h"
#include "table/sample_store.h"

namespace benchsieve::run {

// `rounds: auto` looks after 10, 20, 40, ... rounds. Returns the first of those after `round`.
int64_t NextLook(int64_t round);

// Judges each variant against the first, look after look. Look k may spend 1/(k(k+1)) of the error
// rate, and divides that equally among the variants, since a false alarm in any of them fails the
// run. So the whole experiment stays within the rate. A verdict other than inconclusive is final.
class StoppingRule {
 public:
  // With `excuses_base`, a failure of the first variant is a warning, and does not fail the gate.
  explicit StoppingRule(const GateOptions& options, bool excuses_base = false)
      : options_(options),
        assumes_same_machine_(options.same_machine),
        excuses_base_(excuses_base) {}
  // The reports point to its options.
  StoppingRule(const StoppingRule&) = delete;
  StoppingRule& operator=(const StoppingRule&) = delete;

  // `store` has one input for each variant, with all samples so far. It must outlive the reports,
  // and its catalog all later looks. With `only_look`, this one spends the whole error rate.
  absl::Status Look(const SampleStore& store, bool only_look);

  // Returns a report for each variant after the first.
  const std::vector<GateReport>& reports() const { return reports_; }

  // Returns the benchmarks to measure until the next look, or none if the answer is clear. Those
  // that seem slower than the threshold come first, since that is where a regression would be. The
  // other open ones get every third turn, so that one benchmark just at the threshold cannot take
  // all the time.
  const std::set<std::string_view>& wanted() const { return wanted_; }
  size_t open_benchmarks() const { return open_benchmarks_; }

  const GateOptions& options() const { return options_; }

 private:
  using Key = std::tuple<size_t, std::string, std::string_view>;  // Variant, label, unit.

  void ChooseWanted();

  GateOptions options_;
  bool assumes_same_machine_;  // The user passed --same-machine.
  bool excuses_base_;
  int looks_ = 0;
  int narrow_turns_ = 0;
  std::map<Key, Finding> settled_;
  std::vector<GateReport> reports_;
  std::set<std::string_view> wanted_;
  size_t open_benchmarks_ = 0;
};

}  // namespace benchsieve::run
