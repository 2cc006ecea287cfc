#include "trend/gather.h"

#include <algorithm>

#include "analysis/judged_units.h"
#include "stats/summary.h"
#include "trend/machine_splitter.h"

namespace benchsieve::trend {
namespace {

// Collects the samples of one benchmark in one unit, point by point.
struct UnitSamples {
  UnitId unit = 0;
  std::vector<Observation> observations;
  std::vector<double> samples;  // Of the last observation.

  void Close() {
    std::ranges::sort(samples);
    Observation& observation = observations.back();
    observation.median = Median(samples);
    observation.least = samples.front();
    observation.most = samples.back();
    samples.clear();
  }
};

std::vector<UnitSamples> SamplesByUnit(const SampleStore& store,
                                       const BenchmarkHistory& benchmark) {
  std::vector<UnitSamples> by_unit;
  for (const auto& [stretch, point] : benchmark.stretches) {
    const std::span<const UnitId> units = store.UnitsOf(*stretch);
    for (size_t position = 0; position < units.size(); ++position) {
      const bool is_in_place =
          position < by_unit.size() && by_unit[position].unit == units[position];
      const auto found = is_in_place
                             ? by_unit.begin() + static_cast<ptrdiff_t>(position)
                             : std::ranges::find(by_unit, units[position], &UnitSamples::unit);
      UnitSamples& of_unit =
          found != by_unit.end() ? *found : by_unit.emplace_back(UnitSamples{units[position]});
      if (of_unit.observations.empty() || of_unit.observations.back().point != point) {
        if (!of_unit.observations.empty()) of_unit.Close();
        of_unit.observations.push_back({.point = point});
      }
      of_unit.observations.back().config = stretch->config;
      of_unit.observations.back().name = stretch->name;
      store.AppendValues(*stretch, position, of_unit.samples);
    }
  }
  for (UnitSamples& of_unit : by_unit) of_unit.Close();
  return by_unit;
}

// The fastest sample of a point has its highest rate.
bool IsDerivedRate(const UnitTable& units, const UnitSamples& rate, const UnitSamples& time) {
  if (!IsRate(units[rate.unit]) || !IsTime(units[time.unit])) return false;
  if (rate.observations.size() != time.observations.size()) return false;
  DerivedRateTest test(units[rate.unit]);
  for (size_t i = 0; i < rate.observations.size(); ++i) {
    test.Add(rate.observations[i].most, time.observations[i].least);
  }
  return test.IsDerived();
}

void NotePresence(const MatchedHistory& history, Report& report) {
  // A point with no result at all is reported once, and not as a gap in every benchmark.
  std::vector<size_t> measured_before(report.points.size() + 1);
  for (const BenchmarkHistory& benchmark : history.benchmarks) {
    for (const PlacedStretch& placed : benchmark.stretches) measured_before[placed.point + 1] = 1;
  }
  for (size_t point = 0; point < report.points.size(); ++point) {
    if (measured_before[point + 1] == 0) report.empty_points.push_back(point);
    measured_before[point + 1] += measured_before[point];
  }
  for (const auto& [id, stretches] : history.benchmarks) {
    Presence presence = {id, stretches.front().point, stretches.back().point};
    for (size_t i = 1; i < stretches.size(); ++i) {
      const size_t from = stretches[i - 1].point;
      const size_t to = stretches[i].point;
      if (from != to) presence.gaps += measured_before[to] - measured_before[from + 1];
    }
    if (measured_before[presence.first] > 0) report.added.push_back(presence);
    if (measured_before[presence.last + 1] < measured_before.back())
      report.gone.push_back(presence);
    if (presence.gaps > 0) report.patchy.push_back(presence);
  }
  std::ranges::stable_sort(report.added, std::greater(), &Presence::first);
  std::ranges::stable_sort(report.gone, std::greater(), &Presence::last);
  std::ranges::stable_sort(report.patchy, std::greater(), &Presence::gaps);
}

}  // namespace

void GatherSeries(const SampleStore& store, const MatchedHistory& history, Report& report) {
  const Options& options = *report.options;
  const UnitTable& units = store.catalog().units;
  MachineSplitter machines(store.catalog(), history.cores, report.axis);
  for (const BenchmarkHistory& benchmark : history.benchmarks) {
    const std::vector<UnitSamples> by_unit = SamplesByUnit(store, benchmark);
    for (const UnitSamples& of_unit : by_unit) {
      const JudgedUnit unit = HowToJudge(units, of_unit.unit, options);
      const auto gives_it = [&](const UnitSamples& time) {
        return IsDerivedRate(units, of_unit, time);
      };
      if (!unit.has_own_threshold && std::ranges::any_of(by_unit, gives_it)) {
        ++report.derived_rates;
        continue;
      }
      Series series = {.benchmark = benchmark.id,
                       .unit = unit.name,
                       .direction = unit.direction,
                       .exact_unit = unit.exact,
                       .threshold = unit.threshold,
                       .observations = of_unit.observations};
      if (series.exact_unit || options.same_machine) {
        report.series.push_back(std::move(series));
      } else {
        machines.Add(std::move(series), report.series);
      }
    }
  }
  NotePresence(history, report);
}

}  // namespace benchsieve::trend
