// Measures the benchmarks of two built sides in pairs, layout after layout, until the gate's
// verdict is clear or the budget ends.
#pragma once

#include <chrono>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "run/pairs/method.h"
#include "run/pairs/pair_journals.h"
#include "run/pairs/priorities.h"
#include "run/pairs/suite_builds.h"

namespace benchsieve::run {

// What a report needs to say beyond the samples.
struct PairNotes {
  std::vector<std::string> warnings;
  bool base_failed = false;  // That kept something from being compared.
  std::string same_code;     // If the two sides were seen to run the same code, what was seen.
  std::map<std::pair<std::string, std::string>, Pairing> pairings;  // By name and package.
  std::map<std::string, std::string> causes;  // Of failures, by name. Empty where two share a name.

  // Adds the warnings, and says in each timed row how it was measured.
  void AddTo(GateReport& report) const;
};

struct PairLimits {
  std::optional<Seconds> budget;
  std::optional<size_t> fixed_layouts;
};

// Its arguments must outlive it.
class PairScheduler {
 public:
  PairScheduler(SuiteBuilds& builds, PairJournals& journals, BenchmarkRunner& runner,
                Supervisor& supervisor, ProgressObserver& observer, PairNotes& notes)
      : builds_(builds),
        journals_(journals),
        runner_(runner),
        supervisor_(supervisor),
        observer_(observer),
        notes_(notes),
        standings_(builds.benchmarks.size()),
        methods_(builds.benchmarks.size()) {}

  absl::Status Run(const PairLimits& limits);

 private:
  absl::Status RecordUnpaired(size_t index);
  absl::Status MeasureLayout(std::vector<size_t> indexes);
  absl::Status ChooseMethodOf(size_t index);
  bool SharesMachine(size_t index) const;
  absl::Status TakePairs(std::span<const size_t> indexes);
  absl::Status TakePair(size_t index);
  absl::Status Record(size_t index, const Sided<HarnessFigures>& figures);
  absl::Status Survive(size_t index, const absl::Status& status);
  absl::Status NoteFailure(size_t index, const BenchmarkFailure& failure);
  absl::Status Look();
  std::string State() const;
  void ShowProgress();
  Seconds elapsed() const { return std::chrono::steady_clock::now() - start_; }
  bool IsOverBudget() const { return limits_.budget && elapsed() >= *limits_.budget; }

  SuiteBuilds& builds_;
  PairJournals& journals_;
  BenchmarkRunner& runner_;
  Supervisor& supervisor_;
  ProgressObserver& observer_;
  PairNotes& notes_;
  PairLimits limits_;
  std::vector<BenchmarkStanding> standings_;  // By benchmark, as are the methods.
  std::vector<std::optional<Method>> methods_;
  int layout_ = 0;
  std::map<size_t, int64_t> pairs_in_layout_;  // By benchmark.
  bool has_failed_ = false;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace benchsieve::run
