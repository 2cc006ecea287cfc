// The verdict of `benchsieve gate`: is the new side worse than the base, with one error rate for
// the whole suite?
//
//   const StatusOr<gate::Report> report =
//       gate::Run({input::File("base/*.txt")}, {input::File("new/*.txt")}, {.threshold = 0.10});
//   if (!report.ok()) return Complain(report.status().message());
//   std::cout << report->headline << '\n';
//   return report->outcome == gate::Outcome::kPass ? 0 : 1;
//
// A report owns its data, and its members follow the fields of `--format json`. Values are in
// tidied units, such as `sec/op`. Ratios are new to base, so 1.05 is +5%; thresholds and chances
// are fractions, so 0.05 is 5%. The rules of input.h on growth and threads hold here too.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "benchsieve/input.h"
#include "benchsieve/status.h"

namespace benchsieve::gate {

// What keeps the gate from passing. Each includes those before it, and the last two leave it
// undecided.
enum class FailOn { kRegressed, kSuspect, kInconclusive };

// What to do about a benchmark that is gone.
enum class Missing { kList, kFail };

// All but `input`, `unit_thresholds` and `formats` are the command's flags of the same names.
struct Options {
  input::Options input = {};

  double threshold = 0.05;                             // The least slowdown that fails.
  std::map<std::string, double> unit_thresholds = {};  // The same for one unit, as `allocs/op`.
  // The chance that unchanged code fails the whole suite: above 0, and at most 0.5.
  double false_alarms = 0.01;
  FailOn fail_on = FailOn::kRegressed;
  Missing missing = Missing::kList;
  // YAML rules for single benchmarks: one file, or text. They expire by today's date in UTC.
  std::optional<input::Source> policy = {};
  bool same_machine = false;      // Judges timings although `cpu` or the core count differs.
  bool allow_empty_base = false;  // Passes if the base has no results.
  std::string ignore = {};        // Results that differ only in these keys are pooled.

  // What to put in Report::rendered: any values of `--format`, such as `markdown` and `junit`.
  std::vector<std::string> formats = {};
  bool all = false;  // The formats for people list the unchanged too.

  // The outcome is undecided unless a slowdown of this size is ruled out for every benchmark.
  std::optional<double> rule_out = {};
  bool follow_renames = false;  // Judges a benchmark that seems renamed against its old name.
};

enum class Outcome { kPass, kFail, kUndecided };

enum class Verdict { kRegressed, kImproved, kUnchanged, kInconclusive };

// What the policy makes of a regression or a breach.
enum class Action { kFail, kWarn };

// What tells a benchmark from others of its name, such as its `pkg`.
using Keys = std::map<std::string, std::string>;

struct Side {
  size_t n = 0;       // The size of the sample.
  double center = 0;  // Its median.
  double level = 0;   // The value that the estimated ratio comes from.
};

// One benchmark in one unit.
struct Comparison {
  std::string name;
  Keys keys;
  std::string unit;
  bool higher_is_better = false;

  Verdict verdict = Verdict::kInconclusive;
  bool suspect = false;  // Inconclusive, but probably worse and estimated above the threshold.
  bool exact = false;    // The rule for exact values judged it.
  Side base;
  Side next;                    // `new` in JSON.
  std::optional<double> ratio;  // Nothing if only the base is zero, or the signs differ.
  std::optional<double> low;    // The ratio's interval, if there is one.
  std::optional<double> high;
  std::optional<double> detectable;  // The least slowdown that would have been called regressed.
  std::string advice;                // What would settle an inconclusive one, for people.

  double threshold = 0;  // These three are as options and policy set them.
  Action action = Action::kFail;
  std::string reason;

  double worst_case = 0;    // The largest slowdown that is not ruled out. It may be infinite.
  std::string former_name;  // What the base calls it, if it was renamed. `was.name` in JSON.
};

// A new median on the wrong side of a policy's limit.
struct Breach {
  std::string name;
  Keys keys;
  std::string unit;
  double center = 0;
  double limit = 0;
  Action action = Action::kFail;
  std::string reason;
};

// What only one side has.
struct Absence {
  std::string name;
  Keys keys;
  std::vector<std::string> units;  // Empty if it is the whole benchmark.
  bool fails = false;              // It makes the gate fail.
};

struct Report {
  // Only this decides: a gate can fail with no regression, and pass with one that may only warn.
  Outcome outcome = Outcome::kUndecided;
  // For people; the wording may change. The summary says what weakened the verdict.
  std::string headline;
  std::vector<std::string> summary;

  std::vector<Comparison> comparisons;   // Worst first.
  std::vector<input::Failure> failures;  // Of the new side.
  std::vector<Breach> breaches;
  std::vector<Absence> added;  // `new` in JSON.
  std::vector<Absence> gone;
  std::vector<std::string> not_judged;  // The units with no known direction.

  bool unsteady = false;       // The machine was unsteady, so only large changes can be trusted.
  bool other_machine = false;  // Timings were not judged, because the machines differ.
  bool empty_base = false;     // Nothing was judged; see Options::allow_empty_base.
  std::vector<input::Warning> warnings;

  // For each of Options::formats, what the command prints.
  std::map<std::string, std::string> rendered;

  // False if the samples have earned neither a pass nor a failure. The outcome may still be kPass.
  bool decided = false;
  // What the comparisons would be if the likely renames among `gone` and `added` were real.
  std::vector<Comparison> renamed;
};

// The sources of a side are pooled. A regression is no failure of the call, which fails only if an
// option is bad, a source cannot be read, or there is nothing to judge.
StatusOr<Report> Run(const std::vector<input::Source>& base, const std::vector<input::Source>& next,
                     const Options& options = {});

}  // namespace benchsieve::gate
