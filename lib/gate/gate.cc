#include "gate/gate.h"

#include <algorithm>

#include "analysis/judged_units.h"
#include "analysis/renames.h"
#include "gate/judge.h"
#include "gate/unmeasured.h"
#include "stats/summary.h"
#include "text/strings.h"

namespace benchsieve {
namespace {

bool IsDerivedRate(const MatchedUnit& rate, std::string_view rate_unit, const MatchedUnit& time) {
  DerivedRateTest test(rate_unit);
  for (const Side side : {kBase, kNew}) {
    const std::vector<double>& rates = rate.sides[side].values;
    const std::vector<double>& times = time.sides[side].values;
    if (rates.size() != times.size()) return false;
    for (size_t i = 0; i < rates.size(); ++i) test.Add(rates[i], times[i]);
  }
  return test.IsDerived();
}

bool HasSamples(std::span<const InputSamples> side) {
  return std::ranges::any_of(side,
                             [](const InputSamples& input) { return !input.stretches.empty(); });
}

// Sorts each unit of each benchmark into the part of the report where it belongs.
class ReportBuilder {
 public:
  ReportBuilder(const Matching& matching, const Catalog& catalog, CriteriaFinder& criteria_finder,
                GateReport& report)
      : catalog_(catalog),
        criteria_finder_(criteria_finder),
        report_(report),
        judge_(matching, catalog, report) {
    for (UnitId unit = 0; unit < catalog.units.size(); ++unit) {
      is_rate_.push_back(IsRate(catalog.units[unit]));
      is_time_.push_back(IsTime(catalog.units[unit]));
    }
  }

  absl::Status Add(const MatchedBenchmark& benchmark) {
    std::vector<Criteria> criteria_by_unit;
    for (const MatchedUnit& unit : benchmark.units) {
      ASSIGN_OR_RETURN(criteria_by_unit.emplace_back(), criteria_finder_.For(benchmark, unit.unit));
    }
    const BenchmarkId id = {catalog_.names[benchmark.name], benchmark.keys};
    NoteAbsences(benchmark, id, criteria_by_unit);
    const size_t handled_before = report_.findings.size() + report_.ignored;
    for (size_t i = 0; i < benchmark.units.size(); ++i) {
      const MatchedUnit& unit = benchmark.units[i];
      const Criteria& criteria = criteria_by_unit[i];
      if (criteria.action == Action::kIgnore) {
        ++report_.ignored;
        continue;
      }
      CheckLimit(id, unit, criteria);
      if (!unit.IsOnBothSides()) continue;
      if (criteria.direction == Direction::kUnknown) {
        ++undirected_[unit.unit];
      } else if (RepeatsTime(benchmark, i, criteria_by_unit)) {
        ++report_.mirrored;
      } else {
        judge_.Add(benchmark, id, unit, criteria);
      }
    }
    const bool is_unjudged = report_.findings.size() + report_.ignored == handled_before;
    if (is_unjudged && benchmark.IsOn(kBase) && benchmark.IsOn(kNew)) ++report_.unjudged_benchmarks;
    return absl::OkStatus();
  }

  void Finish(double false_alarms) {
    judge_.Finish(false_alarms);
    for (const auto& [unit, count] : undirected_) {
      report_.not_judged.push_back({criteria_finder_.Spelling(unit), count});
    }
  }

 private:
  void NoteAbsences(const MatchedBenchmark& benchmark, const BenchmarkId& id,
                    std::span<const Criteria> criteria_by_unit) {
    for (const Side lacking : {kBase, kNew}) {
      Absence absence;
      bool has_any = false;
      for (size_t i = 0; i < benchmark.units.size(); ++i) {
        const MatchedUnit& unit = benchmark.units[i];
        has_any |= unit.IsOn(lacking);
        if (unit.IsOn(lacking) || criteria_by_unit[i].action == Action::kIgnore) continue;
        absence.units.push_back(catalog_.units[unit.unit]);
        absence.fails |= lacking == kNew && report_.options->missing_fails &&
                         criteria_by_unit[i].action == Action::kFail;
      }
      if (absence.units.empty()) continue;
      if (!has_any) absence.units.clear();
      absence.benchmark = id;
      (lacking == kBase ? report_.added : report_.gone).push_back(std::move(absence));
    }
  }

  void CheckLimit(const BenchmarkId& id, const MatchedUnit& unit, const Criteria& criteria) {
    if (!criteria.limit || !unit.IsOn(kNew)) return;
    const double median = UnsortedQuantile(unit.sides[kNew].values, 0.5);
    const double excess =
        (median - *criteria.limit) * (criteria.direction == Direction::kHigher ? -1 : 1);
    // A limit and a value that are equal but spelled in different units may round apart.
    if (excess <= 1e-12 * std::abs(median)) return;
    report_.breaches.push_back({id, catalog_.units[unit.unit], median, *criteria.limit,
                                criteria.action, criteria.rule->reason});
  }

  // A rate is judged after all if the user singled it out, or if its time is ignored.
  bool RepeatsTime(const MatchedBenchmark& benchmark, size_t rate,
                   std::span<const Criteria> criteria_by_unit) const {
    const MatchedUnit& unit = benchmark.units[rate];
    if (!is_rate_[unit.unit] || criteria_by_unit[rate].has_own_threshold) return false;
    for (size_t time = 0; time < benchmark.units.size(); ++time) {
      const PolicyRule* rule = criteria_by_unit[rate].rule;
      const bool has_own_rule =
          rule != nullptr && rule != criteria_by_unit[time].rule && Mentions(rule->query, ".unit");
      if (is_time_[benchmark.units[time].unit] &&
          criteria_by_unit[time].action != Action::kIgnore && !has_own_rule &&
          IsDerivedRate(unit, catalog_.units[unit.unit], benchmark.units[time])) {
        return true;
      }
    }
    return false;
  }

  const Catalog& catalog_;
  CriteriaFinder& criteria_finder_;
  GateReport& report_;
  Judge judge_;
  std::vector<bool> is_rate_, is_time_;  // By unit.
  std::map<UnitId, size_t> undirected_;
};

absl::Status NothingInCommon(const GateReport& report,
                             const Sided<std::span<const InputSamples>>& sides) {
  const Sided<std::string_view> labels = {sides[kBase][0].input.label, sides[kNew][0].input.label};
  for (const Side side : {kNew, kBase}) {
    if (HasSamples(sides[side])) continue;
    return Error("%s: no result is left to judge; it has none, or --filter is too narrow",
                 labels[side]);
  }
  const std::string start = Concat(labels[kBase], " and ", labels[kNew], " have nothing in common");
  if (report.gone.empty() || report.added.empty()) return Error("%s", start);
  const Absence& gone = report.gone[0];
  const auto namesake = std::ranges::find(
      report.added, gone.benchmark.name, [](const Absence& added) { return added.benchmark.name; });
  if (namesake == report.added.end()) {
    return Error("%s: one has %s and the other %s. Are they runs of the same benchmarks?", start,
                 gone.benchmark.Label(), report.added[0].benchmark.Label());
  }
  if (!gone.units.empty() && !namesake->units.empty()) {
    return Error("%s: %s is in %s in one and in %s in the other", start, gone.benchmark.Label(),
                 Join(gone.units, ", "), Join(namesake->units, ", "));
  }
  return Error("%s: one has %s and the other %s. If the packages were renamed, pass --ignore pkg",
               start, gone.benchmark.Label(), namesake->benchmark.Label());
}

// Puts each renamed pair in the place of its two halves.
void FollowRenames(std::span<const Rename> renames, const Catalog& catalog, Matching& matching) {
  for (const Rename rename : renames) {
    matching.benchmarks[rename.added] = JoinRenamed(matching, rename, catalog);
    matching.benchmarks[rename.gone].units.clear();
  }
}

// They are judged apart from the others, so that a guess takes nothing from the error rate.
absl::StatusOr<std::vector<Finding>> JudgeRenames(std::span<const Rename> renames,
                                                  const Matching& matching, const Catalog& catalog,
                                                  CriteriaFinder& criteria_finder,
                                                  const GateOptions& options) {
  Matching pairs;
  for (const Rename rename : renames)
    pairs.benchmarks.push_back(JoinRenamed(matching, rename, catalog));
  GateReport report = {.options = &options};
  ReportBuilder builder(pairs, catalog, criteria_finder, report);
  for (const MatchedBenchmark& pair : pairs.benchmarks) RETURN_IF_ERROR(builder.Add(pair));
  builder.Finish(options.false_alarms);
  return std::move(report.findings);
}

}  // namespace

absl::StatusOr<GateReport> Gate(const SampleStore& store,
                                const Sided<std::span<const InputSamples>>& sides,
                                const GateOptions& options, double share) {
  GateReport report = {.options = &options, .base_is_empty = !HasSamples(sides[kBase])};
  for (const Side side : {kBase, kNew}) {
    if (!sides[side].empty()) report.labels[side] = sides[side][0].input.label;
  }
  report.failures = FailedRunsOf(sides[kNew]);

  Matching matching = MatchSides(store, sides, options);
  report.base_commits = matching.base_commits;
  report.compared_commit = matching.compared_commit;
  report.warnings = std::move(matching.warnings);
  FailBrokenCommands(sides, store.catalog(), matching, report);
  DropLeftovers(store.catalog(), matching, report);
  const std::vector<Rename> renames = FindRenames(matching, store.catalog());
  if (options.follow_renames) FollowRenames(renames, store.catalog(), matching);
  CriteriaFinder criteria_finder(options, store.catalog(), sides[kNew][0].input.label);
  ReportBuilder builder(matching, store.catalog(), criteria_finder, report);
  bool meet = false;
  for (const MatchedBenchmark& benchmark : matching.benchmarks) {
    RETURN_IF_ERROR(builder.Add(benchmark));
    meet |= std::ranges::any_of(benchmark.units, &MatchedUnit::IsOnBothSides);
  }
  builder.Finish(options.false_alarms * share);
  const bool first_run =
      report.base_is_empty && options.allow_empty_base && HasSamples(sides[kNew]);
  if (!meet && !first_run && report.failures.empty()) {
    return absl::FailedPreconditionError(
        Concat(MessageOf(NothingInCommon(report, sides)),
               renames.empty() ? "" : "\nIf the benchmarks were renamed, pass --follow-renames"));
  }
  if (!options.follow_renames) {
    ASSIGN_OR_RETURN(report.renamed,
                     JudgeRenames(renames, matching, store.catalog(), criteria_finder, options));
  }

  for (Diagnostic& warning : criteria_finder.Warnings())
    report.warnings.push_back(std::move(warning));
  report.differences = std::move(matching.differences);
  Conclude(report);
  return report;
}

bool IsNothingInCommon(const absl::Status& status) { return absl::IsFailedPrecondition(status); }

}  // namespace benchsieve
