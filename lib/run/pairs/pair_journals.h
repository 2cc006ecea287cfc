// Stores the pairs of a comparison in two journals, and asks the gate for its verdict on them.
// So `benchsieve gate` on the two files says just what the run said.
//
// A pair is one round. Its number is that of its layout times kRoundsPerLayout, plus its own number
// within that layout, and a `Unit` line tells the gate so.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "gate/report.h"
#include "run/store/journal.h"
#include "run/suites/suite.h"

namespace benchsieve::run {

constexpr int64_t kRoundsPerLayout = 1000;

// The `Unit` lines for the header of such journals.
std::string PairUnitLines();

class PairJournals {
 public:
  // The options must outlive it. `names` are those of the two variants.
  PairJournals(std::vector<Journal> journals, Sided<std::string> names, const GateOptions& options)
      : journals_(std::move(journals)), names_(std::move(names)), options_(options) {}

  // In each of these, `index` tells the benchmark from the others of the experiment.
  absl::Status Add(Side side, int64_t round, size_t index, const SuiteBenchmark& benchmark,
                   const HarnessFigures& figures);
  // Records a benchmark whose program is the same on both sides, as an exact value that is
  // unchanged.
  absl::Status AddIdentical(size_t index, const SuiteBenchmark& benchmark);
  absl::Status AddFailure(size_t index, const SuiteBenchmark& benchmark);

  std::span<const Journal> journals() const { return journals_; }
  bool IsEmpty() const { return journals_[kNew].is_empty(); }

  // Returns the highest layout that an earlier run in this folder has used, or 0.
  absl::StatusOr<int> LastLayout() const;

  // The report lasts only while `use` runs.
  absl::Status Judge(const std::function<void(GateReport&)>& use) const;

 private:
  absl::Status AddLine(Side side, int64_t round, size_t index, const SuiteBenchmark& benchmark,
                       std::string_view line, bool failed = false);

  std::vector<Journal> journals_;
  Sided<std::string> names_;
  const GateOptions& options_;
};

}  // namespace benchsieve::run
