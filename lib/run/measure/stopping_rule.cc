#include "run/measure/stopping_rule.h"

#include <algorithm>
#include <cmath>

#include "analysis/machines.h"
#include "gate/gate.h"
#include "text/strings.h"

namespace benchsieve::run {
namespace {

// All variants ran here, unless their samples name different machines, as those of a harness that
// runs over ssh may.
bool RanOnSameMachines(const SampleStore& store) {
  using Machines = std::set<std::pair<std::string_view, std::string_view>>;  // Key and value.
  std::set<Machines> by_variant;
  for (const InputSamples& input : store.inputs()) {
    Machines machines;
    for (const Stretch& stretch : input.stretches) {
      for (const std::string_view key : kMachineKeys)
        machines.emplace(key, store.catalog().ConfigValue(stretch.config, key));
    }
    if (!machines.empty()) by_variant.insert(std::move(machines));
  }
  return by_variant.size() <= 1;
}

// After a failure it is no error that the two sides have nothing in common.
absl::StatusOr<GateReport> Judge(const SampleStore& store, size_t variant,
                                 const GateOptions& options, double share) {
  const std::span<const InputSamples> inputs = store.inputs();
  absl::StatusOr<GateReport> report =
      Gate(store, {inputs.first(1), inputs.subspan(variant, 1)}, options, share);
  const bool any_failed = std::ranges::any_of(
      inputs, [](const InputSamples& input) { return !input.failures.empty(); });
  if (any_failed && IsNothingInCommon(report.status())) report = GateReport{.options = &options};
  return report;
}

// Lists the failures of the base in a concluded report. What they kept from being compared has not
// earned a pass.
void ExcuseBase(const InputSamples& base, GateReport& report) {
  std::set<std::string_view> names;
  for (const FailedRun& run : FailedRunsOf({&base, 1})) {
    const bool fails_on_both =
        std::ranges::count(report.failures, run.Name(), &FailedRun::Name) > 0;
    if (!names.insert(run.Name()).second || fails_on_both) continue;
    report.warnings.push_back(
        {.message = Concat(run.Name(), " failed on the base, ", base.input.label,
                           "; that alone does not fail the run")});
  }
  if (!names.empty() && !report.added.empty() && report.outcome != Outcome::kFail)
    report.decided = false;
}

}  // namespace

int64_t NextLook(int64_t round) {
  int64_t look = 10;
  while (look <= round) look *= 2;
  return look;
}

absl::Status StoppingRule::Look(const SampleStore& store, bool only_look) {
  ++looks_;
  const double share_of_look = only_look ? 1 : 1.0 / (looks_ * (looks_ + 1));
  // Otherwise the gate would take names that end in `-1` and `-2` for a sign of two machines.
  options_.same_machine = assumes_same_machine_ || RanOnSameMachines(store);
  reports_.clear();
  const std::span<const InputSamples> inputs = store.inputs();
  for (size_t variant = 1; variant < inputs.size(); ++variant) {
    const double share = share_of_look / static_cast<double>(inputs.size() - 1);
    ASSIGN_OR_RETURN(GateReport report, Judge(store, variant, options_, share));
    for (Finding& finding : report.findings) {
      const Key key = {variant, finding.benchmark.Label(), finding.unit};
      if (finding.verdict != Verdict::kInconclusive && !finding.IsOpen())
        settled_.try_emplace(key, finding);
      if (const auto earlier = settled_.find(key); earlier != settled_.end())
        finding = earlier->second;
    }
    // Otherwise the report would offer these results as the first base.
    if (!inputs[0].failures.empty()) report.base_is_empty = false;
    for (const FailedRun& run : FailedRunsOf(inputs.first(excuses_base_ ? 0 : 1)))
      report.failures.push_back(run);
    Conclude(report);
    if (excuses_base_) ExcuseBase(inputs[0], report);
    reports_.push_back(std::move(report));
  }
  ChooseWanted();
  return absl::OkStatus();
}

void StoppingRule::ChooseWanted() {
  constexpr int kMostNarrowTurns = 2;
  std::set<std::string_view> open, slower;
  for (const GateReport& report : reports_) {
    for (const Finding& finding : report.findings) {
      if (!finding.IsOpen()) continue;
      open.insert(finding.benchmark.name);
      if (finding.Badness() > std::log1p(finding.threshold)) slower.insert(finding.benchmark.name);
    }
  }
  open_benchmarks_ = open.size();
  const bool narrow = !slower.empty() && narrow_turns_ < kMostNarrowTurns;
  narrow_turns_ = narrow ? narrow_turns_ + 1 : 0;
  wanted_ = narrow ? slower : open;
  // Every variant has failed, and nothing that is still open seems to be another regression.
  const auto has_failed = [](const GateReport& report) { return report.outcome == Outcome::kFail; };
  if (slower.empty() && std::ranges::all_of(reports_, has_failed)) wanted_.clear();
}

}  // namespace benchsieve::run
