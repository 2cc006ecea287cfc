// The gate's decision rule for noisy measurements. docs/reference/gate-rule.md gives its reasons
// and rates.
//
// Everything here is in natural logs, with the sign that makes greater worse.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "gate/verdict.h"
#include "stats/student_t.h"

namespace benchsieve {

// One benchmark in one unit. Values are in the order of time; if they are interleaved, the two
// sides have one for each round. REQUIRES: two values or more on each side.
struct LogSamples {
  std::vector<double> base;
  std::vector<double> next;
  double threshold = 0;
  // Rounding to a timer's tick does not average out, so each side's variance is at least this.
  double least_base_variance = 0;
  double least_new_variance = 0;
  std::vector<size_t>
      run_sizes;  // For Design::kHistory: how many values of `base` each commit has.
};

// Interference only ever slows a run, so the estimate leaves out this many of the worst values.
constexpr size_t WorstToDrop(size_t sample_size) { return 3 * sample_size / 10; }

// With fewer comparisons, a unit says too little about its own noise.
constexpr size_t kLeastToPool = 8;

// No machine's mood excuses a change larger than this, the log of 2.5.
constexpr double kMostDrift = 0.91629073187415511;

// How the samples were taken.
enum class Design : uint8_t {
  kBackToBack,  // One side after the other.
  kRounds,      // In turns.
  // In pairs, of which each value stands for one layout of the code. Whoever takes such samples
  // looks at the verdict after every layout, and stops when it is clear.
  kLayouts,
  kHistory,  // The base is a run at each of many commits. A single new value is enough then.
};

struct ErrorBudget {
  double false_alarms = 0.01;  // The chance that unchanged code fails the whole suite.
  size_t comparisons = 1;      // How many share it.
};

struct Decision {
  Verdict verdict = Verdict::kInconclusive;
  bool suspect = false;   // Inconclusive, but probably worse and estimated above the threshold.
  double base_level = 0;  // The new level is this plus the change.
  double change = 0;
  double margin = 0;      // The interval is the change plus and minus this.
  double detectable = 0;  // The least change that would have been called regressed.
  Advice advice;
  std::optional<Learned> learned;
};

struct UnitDecisions {
  std::vector<Decision> decisions;  // One for each comparison.
  bool unsteady = false;            // Runs made back to back show both bursts and drift.
};

// Judges all comparisons of one unit together: they tell of each other's noise.
UnitDecisions ApplyRule(std::span<const LogSamples> unit, Design design, const ErrorBudget& budget,
                        StudentT& student);

}  // namespace benchsieve
