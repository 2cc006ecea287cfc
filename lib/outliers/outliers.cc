#include "outliers/outliers.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

#include "analysis/judged_units.h"
#include "outliers/gather.h"
#include "outliers/settings.h"
#include "stats/summary.h"

namespace benchsieve::outliers {
namespace {

Series::Status StatusOf(const Series& series) {
  if (series.values.size() < kLeastNodes) return Series::Status::kTooFewNodes;
  const auto is_positive = [](const NodeValue& value) { return value.reading.value > 0; };
  return std::ranges::all_of(series.values, is_positive) ? Series::Status::kJudged
                                                         : Series::Status::kNotPositive;
}

void JudgeSeries(size_t index, double chance, StudentT& student, Report& report) {
  Series& series = report.series[index];
  std::vector<Reading> readings(series.values.size());
  std::ranges::transform(series.values, readings.begin(), &NodeValue::reading);
  const PeerVerdicts verdicts = JudgeAgainstPeers(
      readings, {series.direction == Direction::kHigher, series.threshold, chance}, student);
  series.peers = verdicts.peers;
  series.peer_median = verdicts.peer_median;
  series.noise = std::expm1(verdicts.noise);
  series.detectable = std::expm1(verdicts.detectable);
  for (size_t i = 0; i < series.values.size(); ++i) {
    NodeValue& value = series.values[i];
    value.standing = verdicts.standings[i];
    value.is_peer = verdicts.is_peer[i];
    Node& node = report.nodes[value.node];
    node.is_judged = true;
    node.standing = std::max(node.standing, value.standing);
    if (series.Excess(value) > node.worst_excess) {
      node.worst_excess = series.Excess(value);
      node.worst_ratio = series.Ratio(value);
    }
    if (value.standing != Standing::kSound) report.findings.push_back({index, i});
  }
}

// A benchmark that only a few nodes ran is not missed on the others.
void NoteLacks(Report& report) {
  std::map<size_t, std::vector<size_t>> families;
  for (size_t i = 0; i < report.series.size(); ++i) families[report.series[i].family].push_back(i);
  for (const auto& [family, members] : families) {
    size_t count = 0;
    for (const size_t member : members) count += report.series[member].values.size();
    if (2 * count <= report.nodes.size()) continue;
    std::vector<bool> has_it(report.nodes.size());
    for (const size_t member : members) {
      for (const NodeValue& value : report.series[member].values) has_it[value.node] = true;
    }
    for (size_t node = 0; node < has_it.size(); ++node) {
      if (!has_it[node]) report.nodes[node].lacks.push_back(members[0]);
    }
  }
}

Outcome Conclude(const Report& report) {
  bool fails = !report.failures_of_no_node.empty();
  bool is_in_doubt = false;
  for (const Node& node : report.nodes) {
    fails |= node.standing == Standing::kSlow || !node.failures.empty();
    is_in_doubt |=
        !node.is_judged || (report.options->fail_on_suspect && node.standing == Standing::kSuspect);
  }
  return OutcomeOf(fails, is_in_doubt);
}

}  // namespace

absl::StatusOr<Report> Analyse(const SampleStore& store, const Options& options) {
  Report report = {.options = &options};
  RETURN_IF_ERROR(GatherNodes(store, report));
  size_t tests = 0;
  for (Series& series : report.series) {
    series.status = StatusOf(series);
    if (series.status == Series::Status::kJudged) tests += series.values.size();
  }
  StudentT student;
  std::vector<double> detectable;
  for (size_t i = 0; i < report.series.size(); ++i) {
    if (report.series[i].status != Series::Status::kJudged) continue;
    JudgeSeries(i, options.false_alarms / static_cast<double>(tests), student, report);
    detectable.push_back(report.series[i].detectable);
  }
  if (!detectable.empty()) report.detectable = UnsortedQuantile(std::move(detectable), 0.5);
  std::ranges::stable_sort(report.findings, std::greater(), [&](const Finding& finding) {
    const NodeValue& value = report.ValueOf(finding);
    return std::tuple(report.nodes[value.node].worst_excess, ~value.node,
                      report.SeriesOf(finding).Excess(value));
  });
  NoteLacks(report);
  NoteOddSettings(store.catalog(), report);
  report.table_hints = KeysThatExplainNoise(store.catalog(), report);
  const auto is_used = [&](std::string_view unit) {
    return std::ranges::count(report.series, unit, &Series::unit) > 0;
  };
  for (Diagnostic& warning : IdleThresholdWarnings(options, is_used))
    report.warnings.push_back(std::move(warning));
  report.outcome = Conclude(report);
  return report;
}

}  // namespace benchsieve::outliers
