#include "render/outliers/overview.h"

#include <algorithm>
#include <map>

#include "outliers/host_list.h"
#include "render/common/percent.h"
#include "render/common/scale.h"
#include "text/number/format.h"
#include "text/strings.h"

namespace benchsieve::outliers {
namespace {

std::string HeadlineOf(const Report& report) {
  const auto count = [&](bool (*test)(const Node&)) {
    return std::ranges::count_if(report.nodes, test);
  };
  std::vector<std::string> parts;
  const auto add = [&](ptrdiff_t nodes, std::string_view one, std::string_view many) {
    if (nodes == 0) return;
    parts.push_back(Concat(std::to_string(nodes),
                           parts.empty() ? " of " + Counted(report.nodes.size(), "node") : "", ' ',
                           nodes == 1 ? one : many));
  };
  add(count(IsSlow), "is slow", "are slow");
  add(count(HasFailed), "has a failed benchmark", "have a failed benchmark");
  add(count(IsSuspect), "is a suspect", "are suspects");
  add(count(IsUnjudged), "cannot be judged", "cannot be judged");
  if (!report.failures_of_no_node.empty()) parts.emplace_back("a run failed that names no node");
  return parts.empty() ? Concat("none of ", Counted(report.nodes.size(), "node"), " is slow")
                       : Join(parts, "; ");
}

// One sample cannot tell a slow node from a disturbed run, unless most other benchmarks agree.
bool RestsOnOneSample(const Report& report) {
  std::map<uint32_t, std::vector<size_t>> samples;  // Of each finding, by slow node.
  for (const Finding& finding : report.findings) {
    const NodeValue& value = report.ValueOf(finding);
    if (IsSlow(report.nodes[value.node])) samples[value.node].push_back(value.reading.samples);
  }
  return std::ranges::any_of(samples, [&](const auto& node) {
    return std::ranges::max(node.second) == 1 &&
           node.second.size() <= (report.series.size() + 1) / 2;
  });
}

std::vector<std::string> SummaryOf(const Report& report) {
  std::vector<std::string> summary;
  if (report.detectable) {
    summary.push_back(
        absl::StrFormat("A sound cluster fails about %g%% of these checks. A typical benchmark "
                        "could have shown a node that is %s worse.",
                        100 * report.options->false_alarms, RoundPercent(*report.detectable)));
  }
  if (RestsOnOneSample(report))
    summary.emplace_back(
        "With a single sample, a disturbed run looks like a slow node. Three samples tell them "
        "apart.");
  for (const std::string_view key : report.table_hints) {
    summary.push_back(Concat("Nodes that agree in ", key,
                             " are far more alike than the others; --table ", key,
                             " judges each kind by itself."));
  }
  if (!report.undirected_units.empty()) {
    summary.push_back(Concat("Which way is better is not known for ",
                             Join(report.undirected_units, ", "), "; add a line such as \"Unit ",
                             report.undirected_units[0], " better=lower\" to the results."));
  }
  return summary;
}

Row RowOf(const Report& report, const Finding& finding, const Style& style) {
  const Series& series = report.SeriesOf(finding);
  const NodeValue& value = report.ValueOf(finding);
  std::string note = Concat(ValueText(value.reading.value, series, style), " against ",
                            ValueText(series.peer_median, series, style), ' ', series.unit, " (",
                            PeersText(series), ')');
  for (const auto& [key, own, usual] : finding.odd_settings) {
    Append(note, "; its ", key, " is ", own.empty() ? "not set" : own, ", and theirs ",
           usual.empty() ? "not set" : usual);
  }
  return {std::string(report.nodes[value.node].name), series.benchmark.Label(),
          FormatChange(series.Ratio(value), 1), note};
}

Row RowOf(std::string_view node, const FailedRun& run) {
  return {.node = std::string(node),
          .benchmark = run.Name().empty() ? "the run" : std::string(run.Name()),
          .note = Diagnostic{std::string(run.path), run.failure->line, Quoted(run.failure->text)}
                      .ToString()};
}

std::string LacksText(const Report& report, const Node& node) {
  constexpr size_t kMostNamed = 3;
  std::vector<std::string> names;
  for (const size_t index : std::span(node.lacks).first(std::min(node.lacks.size(), kMostNamed)))
    names.push_back(Concat(report.series[index].benchmark.name, ' ', report.series[index].unit));
  if (node.lacks.size() > kMostNamed)
    names.push_back(std::to_string(node.lacks.size() - kMostNamed) + " more");
  return "lacks " + Join(names, ", ");
}

std::vector<Section> SectionsOf(const Report& report, const Style& style) {
  Section slow = {"Slow", true}, failed = {"Failed", true}, suspect = {"Suspect: run these again"},
          lacking = {"Not measured in full"}, unjudged = {"Not judged"};
  for (const Finding& finding : report.findings)
    (IsSlow(report.nodes[report.ValueOf(finding).node]) ? slow : suspect)
        .rows.push_back(RowOf(report, finding, style));
  for (const Node& node : report.nodes) {
    for (const FailedRun& run : node.failures) failed.rows.push_back(RowOf(node.name, run));
    if (!node.lacks.empty() && !HasFailed(node)) {
      lacking.rows.push_back({.node = std::string(node.name), .note = LacksText(report, node)});
    } else if (IsUnjudged(node) && report.detectable) {
      lacking.rows.push_back(
          {.node = std::string(node.name), .note = "has no result that can be judged"});
    }
  }
  for (const FailedRun& run : report.failures_of_no_node) failed.rows.push_back(RowOf("", run));
  for (const Series& series : report.series) {
    if (series.status == Series::Status::kJudged) continue;
    unjudged.rows.push_back({.benchmark = Concat(series.benchmark.Label(), ' ', series.unit),
                             .note = WhyUnjudged(report, series)});
  }
  std::vector<Section> sections = {slow, failed, suspect, lacking, unjudged};
  std::erase_if(sections, [](const Section& section) { return section.rows.empty(); });
  return sections;
}

// A value of zero where all others are above it is no reason to trust that node.
bool HasLoneZero(const Series& series) {
  const auto zeros = std::ranges::count_if(
      series.values, [](const NodeValue& value) { return value.reading.value <= 0; });
  return series.status == Series::Status::kNotPositive && series.direction == Direction::kHigher &&
         3 * zeros <= std::ssize(series.values);
}

}  // namespace

std::string ValueText(double value, const Series& series, const Style& style) {
  // STREAM, OSU and the data sheets of nodes all give bandwidth in powers of 1000.
  return FormatScaled(value, series.unit == "B/s" ? "ops/s" : series.unit, style);
}

std::string PeersText(const Series& series) {
  return Concat(Counted(series.peers, "peer"), ", noise ", RoundPercent(series.noise));
}

std::string WhyUnjudged(const Report& report, const Series& series) {
  if (series.status == Series::Status::kTooFewNodes) {
    return Concat("it has ", Counted(series.values.size(), "node"), ", and takes ",
                  std::to_string(kLeastNodes));
  }
  const auto is_zero = [](const NodeValue& value) { return value.reading.value <= 0; };
  const size_t others = std::ranges::count_if(series.values, is_zero) - 1;
  return Concat("its value is not above 0 on ",
                report.nodes[std::ranges::find_if(series.values, is_zero)->node].name,
                others > 0 ? " and " + Counted(others, "more node") : "");
}

Overview OverviewOf(const Report& report, bool list_all, const Style& style) {
  constexpr size_t kMostBadRows = 50;
  constexpr size_t kMostLesserRows = 10;
  Overview overview = {report.outcome,
                       HeadlineOf(report),
                       SummaryOf(report),
                       SectionsOf(report, style),
                       HostListOf(report, IsSlow),
                       HostListOf(report, IsSuspect)};
  if (report.outcome == Outcome::kPass && std::ranges::any_of(report.series, HasLoneZero)) {
    overview.outcome = Outcome::kUndecided;
    overview.headline = "a node has a rate of zero, so its benchmark is not judged";
  } else if (report.outcome == Outcome::kPass && std::ranges::any_of(report.nodes, IsSuspect)) {
    overview.outcome = Outcome::kUndecided;
  } else if (report.outcome == Outcome::kPass && report.detectable.value_or(0) > 1) {
    // A pass would mean nothing where a node could be twice as slow.
    overview.outcome = Outcome::kUndecided;
    overview.headline = "the nodes differ too much for a slow one to stand out";
    overview.summary.emplace_back(
        "Either the runs are noisy, or over a third of the nodes are unlike the rest. --format "
        "html shows every node.");
  }
  for (Section& section : overview.sections) {
    const size_t room = list_all ? SIZE_MAX : section.is_bad ? kMostBadRows : kMostLesserRows;
    if (section.rows.size() <= room) continue;
    section.unlisted = section.rows.size() - room;
    section.rows.resize(room);
  }
  return overview;
}

}  // namespace benchsieve::outliers
