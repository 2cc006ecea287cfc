#include "trend/gather.h"

#include <algorithm>

#include "analysis/judged_units.h"
#include "stats/summary.h"
#include "trend/machines.h"

namespace benchsieve::trend {
namespace {

// One unit of one benchmark, while its points are read.
struct Column {
  UnitId unit = 0;
  std::vector<Reading> readings;
  std::vector<double> samples;  // Of the last reading.

  void Close() {
    std::ranges::sort(samples);
    Reading& reading = readings.back();
    reading.median = Median(samples);
    reading.least = samples.front();
    reading.most = samples.back();
    samples.clear();
  }
};

std::vector<Column> ColumnsOf(const SampleStore& store, const BenchmarkHistory& benchmark) {
  std::vector<Column> columns;
  for (const auto& [stretch, point] : benchmark.stretches) {
    const std::span<const UnitId> units = store.UnitsOf(*stretch);
    for (size_t position = 0; position < units.size(); ++position) {
      const bool is_in_place =
          position < columns.size() && columns[position].unit == units[position];
      const auto found = is_in_place ? columns.begin() + static_cast<ptrdiff_t>(position)
                                     : std::ranges::find(columns, units[position], &Column::unit);
      Column& column =
          found != columns.end() ? *found : columns.emplace_back(Column{units[position]});
      if (column.readings.empty() || column.readings.back().point != point) {
        if (!column.readings.empty()) column.Close();
        column.readings.push_back({.point = point});
      }
      column.readings.back().config = stretch->config;
      column.readings.back().name = stretch->name;
      store.AppendValues(*stretch, position, column.samples);
    }
  }
  for (Column& column : columns) column.Close();
  return columns;
}

// The fastest sample of a point has its highest rate.
bool IsDerivedRate(const UnitTable& units, const Column& rate, const Column& time) {
  if (!IsRate(units[rate.unit]) || !IsTime(units[time.unit])) return false;
  if (rate.readings.size() != time.readings.size()) return false;
  DerivedRateTest test(units[rate.unit]);
  for (size_t i = 0; i < rate.readings.size(); ++i) {
    test.Add(rate.readings[i].most, time.readings[i].least);
  }
  return test.IsDerived();
}

void NotePresence(const MatchedHistory& history, Report& report) {
  // A point with no result at all is not each benchmark's gap.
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
  Machines machines(store.catalog(), history.cores, report.axis);
  for (const BenchmarkHistory& benchmark : history.benchmarks) {
    const std::vector<Column> columns = ColumnsOf(store, benchmark);
    for (const Column& column : columns) {
      const JudgedUnit unit = HowToJudge(units, column.unit, options);
      const auto gives_it = [&](const Column& time) { return IsDerivedRate(units, column, time); };
      if (!unit.has_own_threshold && std::ranges::any_of(columns, gives_it)) {
        ++report.mirrored;
        continue;
      }
      Series series = {.benchmark = benchmark.id,
                       .unit = unit.name,
                       .direction = unit.direction,
                       .exact_unit = unit.exact,
                       .threshold = unit.threshold,
                       .readings = column.readings};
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
