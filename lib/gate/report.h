// What the gate finds, as plain data. Its texts point into the catalog and the options.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/explanation.h"
#include "analysis/outcome.h"
#include "analysis/two_sides.h"
#include "gate/options.h"
#include "gate/verdict.h"
#include "text/diagnostic.h"

namespace benchsieve {

// `run` gives the benchmarks of a program that is the same on both sides the value 0 in this unit.
constexpr std::string_view kIdenticalProgramUnit = "differing-bytes";

// Why a comparison keeps the headline from being PASS, though it is no regression.
enum class Doubt : uint8_t {
  kNone,
  kOtherMachine,   // Its timings are not judged.
  kTooFewSamples,  // It has no interval.
  kMayBeSlower,    // It is inconclusive, and estimated above the threshold.
  kNotRuledOut,    // Its interval reaches above GateOptions::rule_out.
  kTooNoisy,       // Like most timings of the suite, it has an interval too wide to be of use.
};

// One benchmark in one unit, on both sides.
struct Finding {
  BenchmarkId benchmark;
  std::optional<BenchmarkId> former;  // What the base calls it, if it was renamed.
  std::string_view unit;              // Tidy.
  Direction direction = Direction::kLower;
  double threshold = 0;
  Action action = Action::kFail;
  std::string_view reason;  // From the policy.

  Sided<size_t> sizes = {};
  Sided<double> medians = {};
  Sided<double> levels = {};           // The two values whose ratio is the estimate.
  Sided<std::vector<double>> samples;  // In the order of the inputs, if the options ask for them.
  Sided<std::vector<double>> paired;   // Likewise the values of each round or layout, if any.

  Verdict verdict = Verdict::kInconclusive;
  bool suspect = false;
  bool exact = false;          // Judged by the exact rule.
  bool back_to_back = false;   // Judged by statistics, on runs that were not interleaved.
  bool drift_unknown = false;  // And the suite is too small to show how far such runs drift.
  Advice advice;
  Doubt doubt = Doubt::kNone;
  std::optional<Learned> learned;    // If it was judged against a history.
  std::string_view method;           // How it was measured, if `run` knows.
  const Explanation* why = nullptr;  // Where the cost grew, if `run` has profiled it.

  // New to base. The ratio is undefined if only the base is zero, or the signs differ.
  std::optional<double> ratio;
  std::optional<std::pair<double, double>> interval;
  // The least slowdown, as a fraction, that would have been called regressed.
  std::optional<double> detectable;

  // The relative size of the change, with the sign that makes greater worse.
  double Badness() const;
  // The largest slowdown that the samples leave possible, as a fraction. It is infinite if they
  // rule out none.
  double WorstCase() const;
  bool RulesOut(double slowdown) const;
  // True if more samples could settle it.
  bool IsOpen() const;
};

bool HasDoubts(std::span<const Finding> findings);
bool HasRegression(std::span<const Finding> findings);

// A new median on the wrong side of a policy's limit.
struct Breach {
  BenchmarkId benchmark;
  std::string_view unit;
  double median = 0;
  double limit = 0;
  Action action = Action::kFail;
  std::string_view reason;
};

// What only one side has.
struct Absence {
  BenchmarkId benchmark;
  std::vector<std::string_view> units;  // Empty if it is the whole benchmark.
  bool fails = false;
};

struct UndirectedUnit {
  std::string_view unit;  // As the inputs spell it.
  size_t benchmarks = 0;
};

// How large a slowdown the samples could have shown, over the findings that have a `detectable`.
struct Sensitivity {
  double typical = 0;  // The median.
  double worst = 0;
  size_t worst_finding = 0;
};

struct GateReport {
  const GateOptions* options = nullptr;
  Sided<std::string_view> labels;    // Of the inputs.
  Outcome outcome = Outcome::kPass;  // It gives the exit status.
  // False if the samples have earned neither a pass nor a failure, whatever the exit status.
  bool decided = true;
  std::vector<Finding> findings;  // Worst first.
  std::vector<Breach> breaches;
  std::vector<FailedRun> failures;  // Of the new side.
  std::vector<Absence> added;
  std::vector<Absence> gone;
  // What the findings would be if the likely renames among those two were real. They fail nothing.
  std::vector<Finding> renamed;
  std::vector<UndirectedUnit> not_judged;
  size_t unjudged_benchmarks = 0;  // Both sides have them, but in no unit that can be judged.
  size_t mirrored = 0;             // Rates that only mirror a time.
  size_t ignored = 0;              // By the policy.

  // If the base comes from the history store, which commit that is: `1a2b3c, 2 commits before
  // main`.
  std::string stored_base;
  size_t base_commits = 0;  // It is 0 unless the base holds several.
  // The latest of those whose results met the new side, and whether it is older than a stored base.
  std::string_view compared_commit;
  bool lags_stored_base = false;
  bool base_is_empty = false;
  bool other_machine = false;  // Some timings were not judged for that reason.
  bool unsteady = false;
  std::vector<SideDifference> differences;
  std::optional<Sensitivity> sensitivity;
  std::vector<Diagnostic> warnings;
  std::string follow_up;  // A command that would settle the doubts or confirm a failure, or empty.

  // The outcome as people are told it.
  Outcome Headline() const { return decided ? outcome : Outcome::kUndecided; }

  // True for a regression that fails the gate on runs that were made back to back.
  bool MayBeDrift(const Finding& finding) const {
    return finding.back_to_back && finding.verdict == Verdict::kRegressed && Blocks(finding);
  }

  // True if this finding makes the gate fail, or leaves it undecided.
  bool Blocks(const Finding& finding) const;
};

}  // namespace benchsieve
