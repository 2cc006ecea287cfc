#include "trend/trend.h"

#include <algorithm>
#include <map>
#include <set>

#include "analysis/history.h"
#include "analysis/judged_units.h"
#include "analysis/machines.h"
#include "analysis/series_keys.h"
#include "git/remote.h"
#include "stats/summary.h"
#include "text/strings.h"
#include "trend/acceptances.h"
#include "trend/detect.h"
#include "trend/gather.h"
#include "trend/timeline.h"

namespace benchsieve::trend {
namespace {

// The keys that changed just where the series did, and held still on both sides, as a compiler's
// version does. For a step of the machine, what was different about it.
std::vector<KeyChange> KeyChangesAt(const Series& series, size_t at, const Catalog& catalog,
                                    const MatchedHistory& history, std::string_view axis) {
  const std::vector<Observation>& observations = series.observations;
  const auto value = [&](size_t observation, std::string_view key) {
    return Trim(catalog.ConfigValue(observations[observation].config, key));
  };
  std::vector<KeyChange> changes;
  for (const Setting setting : catalog.configs[observations[at].config]) {
    const std::string_view key = catalog.texts[setting.key];
    if (key == axis || IsRunKey(key) || catalog.IsRound(setting)) continue;
    const KeyChange found = {key, value(at - 1, key), value(at, key)};
    if (found.before == found.after || found.before.empty()) continue;
    bool holds_still = at > 1;
    for (size_t i = at - std::min<size_t>(at, 5); i < std::min(at + 5, observations.size()); ++i) {
      holds_still &= value(i, key) == (i < at ? found.before : found.after);
    }
    if (holds_still || IsMachineKey(key)) changes.push_back(found);
  }
  const KeyChange cores = {kCoresKey, history.cores[observations[at - 1].name],
                           history.cores[observations[at].name]};
  if (cores.before != cores.after) changes.push_back(cores);
  return changes;
}

// Greater comes first.
std::pair<int, double> Urgency(const Series& series) {
  enum Rank { kUnjudged, kSteady, kMachine, kSuspect, kChanged, kAccepted, kOpen, kFails };
  std::pair<int, double> urgency = {series.suspect  ? kSuspect
                                    : series.judged ? kSteady
                                                    : kUnjudged,
                                    0};
  for (const Change& change : series.changes) {
    const Rank own = change.fails      ? kFails
                     : change.IsOpen() ? kOpen
                     : change.Holds()  ? kAccepted
                                       : kChanged;
    urgency =
        std::max(urgency, {change.kind == Change::Kind::kMachine ? kMachine : own, change.Size()});
  }
  return urgency;
}

void SortByUrgency(std::vector<Series>& all) {
  std::vector<std::pair<std::pair<int, double>, size_t>> ranked;
  for (size_t i = 0; i < all.size(); ++i) ranked.emplace_back(Urgency(all[i]), i);
  std::ranges::stable_sort(ranked, std::greater(), [](const auto& item) { return item.first; });
  std::vector<Series> sorted;
  sorted.reserve(all.size());
  for (const auto& [urgency, index] : ranked) sorted.push_back(std::move(all[index]));
  all = std::move(sorted);
}

void NoteFailures(const SampleStore& store, const Timeline& timeline, Report& report) {
  std::map<std::string_view, FailedBenchmark> by_name;
  for (size_t input = 0; input < store.inputs().size(); ++input) {
    for (const Failure& failure : store.inputs()[input].failures) {
      const FailedRun run = {store.inputs()[input].input.path, &failure};
      FailedBenchmark& failed = by_name[run.Name()];
      std::vector<size_t>& points = failed.points;
      const std::optional<uint32_t> point = timeline.PointOf(input, failure);
      if (points.empty() || (point && *point > points.back())) failed.last = run;
      if (point && !std::ranges::binary_search(points, *point)) {
        points.insert(std::ranges::upper_bound(points, *point), *point);
      }
    }
  }
  for (auto& [name, failed] : by_name) {
    failed.fails = report.options->fail_within > 0 && !failed.points.empty() &&
                   failed.points.back() + 1 == report.points.size();
    report.failures.push_back(std::move(failed));
  }
  std::ranges::stable_sort(report.failures, std::greater(), [](const FailedBenchmark& failed) {
    return failed.points.empty() ? 0 : failed.points.back();
  });
}

// A run that once left nothing is a gap, and must not spoil the history for ever. But a verdict on
// the newest run needs that run.
absl::Status CheckNewestRun(const SampleStore& store, const Timeline& timeline,
                            const Report& report) {
  if (std::ranges::any_of(report.failures, &FailedBenchmark::fails)) return absl::OkStatus();
  const auto refuse = [](std::string_view run) {
    return Error(
        "%s: the newest run has no results, or none that --filter lets through, "
        "and --fail-within needs them",
        run);
  };
  if (std::ranges::count(report.empty_points, report.points.size() - 1) > 0) {
    return refuse(report.points.back().label);
  }
  // An empty file has no key to be placed by, so one that comes last may well be the newest.
  const InputSamples& last = store.inputs().back();
  const bool is_unplaced =
      timeline.key().kind != Key::Kind::kFile && last.stretches.empty() && last.failures.empty();
  return is_unplaced ? refuse(last.input.path) : absl::OkStatus();
}

Outcome Conclude(const Report& report) {
  const auto fails = [](const Series& series) {
    return std::ranges::any_of(series.changes, &Change::fails);
  };
  const auto decides = [&](const Series& series) {
    const bool is_current =
        !series.fresh_machine && series.observations.back().point + 1 == report.points.size();
    const bool could_fail = is_current && series.direction != Direction::kUnknown;
    return series.judged && (could_fail || report.options->fail_within == 0);
  };
  return OutcomeOf(std::ranges::any_of(report.series, fails) ||
                       std::ranges::any_of(report.failures, &FailedBenchmark::fails),
                   std::ranges::none_of(report.series, decides));
}

// Gives each point its commit, and each change the commits in which it may have come.
absl::Status NoteCommits(const Timeline& timeline, Report& report) {
  const git::CommitGraph& repository = *timeline.repository();
  const std::vector<Timeline::Entry>& points = timeline.points();
  std::map<std::pair<size_t, size_t>, size_t> indexes;
  std::vector<std::vector<git::CommitGraph::Place>> kept;  // By range.
  for (Series& series : report.series) {
    for (Change& change : series.changes) {
      const auto [from, to] = PointsAround(series, change);
      if (change.kind == Change::Kind::kMachine || !points[from].commit || !points[to].commit)
        continue;
      const auto [entry, is_new] = indexes.try_emplace({from, to}, kept.size());
      change.range = entry->second;
      if (!is_new) continue;
      auto& places =
          kept.emplace_back(repository.Between(*points[from].commit, *points[to].commit));
      report.ranges.push_back({from, to, places.size()});
      places.resize(std::min(places.size(), CommitRange::kMostKept));
      std::ranges::reverse(places);
    }
  }

  std::set<git::CommitGraph::Place> distinct;
  for (const auto& places : kept) distinct.insert(places.begin(), places.end());
  for (const Timeline::Entry& point : points) {
    if (point.commit) distinct.insert(*point.commit);
  }
  const std::vector<git::CommitGraph::Place> wanted(distinct.begin(), distinct.end());
  ASSIGN_OR_RETURN(const std::vector<std::string> subjects, repository.SubjectsOf(wanted));
  const auto commit_at = [&](git::CommitGraph::Place place) {
    return Commit{repository.HashOf(place),
                  subjects[std::ranges::lower_bound(wanted, place) - wanted.begin()]};
  };
  for (size_t i = 0; i < points.size(); ++i) {
    if (points[i].commit) report.points[i].commit = commit_at(*points[i].commit);
  }
  report.commit_page = git::CommitPageOf(git::Repository(report.options->repository));
  for (size_t i = 0; i < kept.size(); ++i) {
    std::ranges::transform(kept[i], std::back_inserter(report.ranges[i].commits), commit_at);
  }
  return absl::OkStatus();
}

void SummariseNoise(Report& report) {
  std::vector<double> noises, steps;
  for (const Series& series : report.series) {
    if (!series.noise || !series.detectable) continue;
    noises.push_back(*series.noise);
    steps.push_back(*series.detectable);
  }
  if (noises.empty()) return;
  report.noise = UnsortedQuantile(std::move(noises), 0.5);
  report.detectable = UnsortedQuantile(std::move(steps), 0.5);
}

void WarnOfIdleThresholds(Report& report) {
  const auto is_used = [&](std::string_view unit) {
    return std::ranges::count(report.series, unit, &Series::unit) > 0;
  };
  std::ranges::move(IdleThresholdWarnings(*report.options, is_used),
                    std::back_inserter(report.warnings));
}

}  // namespace

bool HasChanged(const Series& series) {
  return std::ranges::any_of(
      series.changes, [](const Change& change) { return change.kind != Change::Kind::kMachine; });
}

absl::StatusOr<Report> Analyse(const SampleStore& store, const Options& options) {
  const auto has_results = [](const InputSamples& input) { return !input.stretches.empty(); };
  if (std::ranges::none_of(store.inputs(), has_results)) {
    return Error("no input has a benchmark result, or none that --filter lets through");
  }
  Report report = {.options = &options};
  Timeline timeline(store, options);
  RETURN_IF_ERROR(timeline.Arrange(report.warnings));
  report.axis = timeline.key().text;
  report.order = timeline.order();
  for (const Timeline::Entry& point : timeline.points()) {
    report.points.push_back({std::string(point.label)});
  }
  const MatchedHistory history = MatchHistory(store, timeline.Axis(), options, report.names);
  GatherSeries(store, history, report);
  NoteFailures(store, timeline, report);
  if (options.fail_within > 0) RETURN_IF_ERROR(CheckNewestRun(store, timeline, report));
  WarnOfIdleThresholds(report);

  DetectChanges(report.series, options.false_alarms);
  if (timeline.repository() != nullptr) NoteAcceptances(store.catalog(), timeline, report);
  for (Series& series : report.series) {
    for (Change& change : series.changes) {
      const size_t age = report.points.size() - series.observations[change.at].point;
      change.fails = change.IsOpen() && age <= options.fail_within;
      if (change.kind == Change::Kind::kCreep) continue;
      for (size_t at = change.earliest; at <= change.latest; ++at) {
        std::ranges::copy(KeyChangesAt(series, at, store.catalog(), history, report.axis),
                          std::back_inserter(change.key_changes));
      }
    }
  }
  report.outcome = Conclude(report);
  SortByUrgency(report.series);
  SummariseNoise(report);
  if (timeline.repository() != nullptr) RETURN_IF_ERROR(NoteCommits(timeline, report));
  return report;
}

}  // namespace benchsieve::trend
