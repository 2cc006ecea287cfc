// The page has a tile for each node with its worst figure, and a card for each series with a dot
// for each node.

#include <algorithm>
#include <cmath>
#include <functional>

#include "plot/plot.h"
#include "render/common/scale.h"
#include "render/common/warning_texts.h"
#include "render/outliers/formats.h"
#include "render/outliers/overview.h"
#include "render/page/anchor.h"
#include "render/page/html_page.h"
#include "text/escape/markup.h"
#include "text/number/format.h"
#include "text/strings.h"

namespace benchsieve::outliers {
namespace {

using plot::Ink;

constexpr size_t kMostNamedNodes = 5;  // In a card.

Ink InkOf(Standing standing) {
  constexpr Ink kInks[] = {Ink::kMuted, Ink::kWarning, Ink::kWorse};
  return kInks[static_cast<size_t>(standing)];
}

std::string TileOf(const Node& node) {
  const std::string figure = HasFailed(node) ? "failed"
                             : !node.is_judged
                                 ? "not judged"
                                 : Concat(FormatFixed(100 * std::abs(node.worst_ratio - 1), 1),
                                          node.worst_excess > 0 ? "% worse" : "% better");
  const Ink ink = HasFailed(node)   ? Ink::kWorse
                  : !node.is_judged ? Ink::kWarning
                                    : InkOf(node.standing);
  return Concat("<li class=\"", plot::ClassOf(ink), "\">", EscapeMarkup(node.name), ' ',
                HtmlElement("b", "",
                            Concat(figure, IsSlow(node)      ? ", slow"
                                           : IsSuspect(node) ? ", suspect"
                                                             : "")),
                "</li>");
}

std::string TilesOf(const Report& report) {
  constexpr size_t kMostUnfolded = 200;
  std::string tiles;
  for (const Node& node : report.nodes) tiles += TileOf(node);
  const std::string list = HtmlElement("ul", "nodes", tiles);
  return Concat(
      HtmlElement("p", "hint",
                  "Each node against its peers, in the benchmark in which it does worst."),
      report.nodes.size() <= kMostUnfolded
          ? list
          : Concat("<details><summary>", Counted(report.nodes.size(), "node"), "</summary>", list,
                   "</details>"));
}

// The nodes that are not sound, the worst first.
std::vector<const NodeValue*> UnsoundValuesOf(const Series& series) {
  std::vector<const NodeValue*> values;
  for (const NodeValue& value : series.values) {
    if (value.standing != Standing::kSound) values.push_back(&value);
  }
  std::ranges::stable_sort(values, std::greater(), [&](const NodeValue* value) {
    return std::pair(value->standing, series.Excess(*value));
  });
  return values;
}

// `names_all` gives the sound nodes' dots a tooltip too.
std::string ChartOf(const Report& report, const Series& series, bool names_all) {
  plot::Panel panel = {
      // As in ValueText, bandwidth is in powers of 1000.
      .y = {.title = std::string(series.unit),
            .notation = series.unit == "B/s" ? plot::Notation::kScaled : NotationFor(series.unit)},
      .height = 120,
      .description = Concat(series.benchmark.Label(), " on each node")};
  constexpr size_t kMostLargeDots = 100;
  for (const Standing standing : {Standing::kSound, Standing::kSuspect, Standing::kSlow})
    panel.dots.push_back(
        {.ink = InkOf(standing),
         .small = standing == Standing::kSound && series.values.size() > kMostLargeDots});
  const bool is_judged = series.status == Series::Status::kJudged;
  for (const NodeValue& value : series.values) {
    plot::Dots& dots = panel.dots[static_cast<size_t>(value.standing)];
    dots.points.push_back({static_cast<double>(panel.x.labels.size()), value.reading.value});
    panel.x.labels.emplace_back(report.nodes[value.node].name);
    const std::string reading =
        Concat(ValueText(value.reading.value, series, {}),
               is_judged ? Concat(" (", FormatChange(series.Ratio(value), 1), ')') : "");
    dots.readings.push_back({static_cast<size_t>(value.node), reading});
    if (!names_all && value.standing == Standing::kSound) continue;
    dots.tooltips.push_back(Concat(report.nodes[value.node].name, ": ", reading));
  }
  for (const NodeValue* value : UnsoundValuesOf(series)) {
    if (panel.callouts.size() == kMostNamedNodes) break;
    panel.callouts.push_back(
        {InkOf(value->standing), static_cast<size_t>(value - series.values.data())});
  }
  if (is_judged) {
    const double factor = 1 + series.detectable;
    const double limit = series.direction == Direction::kHigher ? series.peer_median / factor
                                                                : series.peer_median * factor;
    const auto last = static_cast<double>(series.values.size() - 1);
    panel.lines = {{Ink::kPlain, {{0, series.peer_median}, {last, series.peer_median}}},
                   {Ink::kWorse, {{0, limit}, {last, limit}}, plot::Stroke::kDashed}};
  }
  return plot::InlineSvg(panel);
}

const NodeValue& WorstOf(const Series& series) {
  return *std::ranges::max_element(series.values, {}, [&](const NodeValue& value) {
    return std::pair(value.standing, series.Excess(value));
  });
}

Card CardOf(const Report& report, const Series& series, bool names_all) {
  Card card = {.id = CardIdOf(series.benchmark, series.unit),
               .title = series.benchmark.Label(),
               .subtitle = std::string(series.unit),
               .chart = ChartOf(report, series, names_all)};
  if (series.status != Series::Status::kJudged) {
    card.badge = "not judged";
    card.detail = WhyUnjudged(report, series);
    card.sort_values = {NAN};
    return card;
  }
  constexpr const char* kBadges[] = {"sound", "suspect", "slow"};
  const Standing worst = WorstOf(series).standing;
  card.badge = kBadges[static_cast<size_t>(worst)];
  card.ink = InkOf(worst);
  card.figure = ValueText(series.peer_median, series, {});
  card.detail = Concat("the median of ", PeersText(series));
  card.sort_values = {series.noise};
  for (const NodeValue* value : UnsoundValuesOf(series)) {
    card.places.emplace_back(report.nodes[value->node].name);
    if (card.table.size() == kMostNamedNodes) continue;
    card.table.push_back({card.places.back(), FormatChange(series.Ratio(*value), 1),
                          ValueText(value->reading.value, series, {}),
                          kBadges[static_cast<size_t>(value->standing)]});
  }
  if (card.places.size() > kMostNamedNodes)
    card.notes.push_back("and " + Counted(card.places.size() - kMostNamedNodes, "more node"));
  return card;
}

void AddSeriesCards(const Report& report, HtmlPage& page) {
  // Tooltips serve readers without scripts, and more of them would make the page slow to open.
  constexpr size_t kMostNamedDots = 2'000;
  const plot::LegendEntry legend[] = {{Ink::kMuted, plot::Swatch::kDot, "a node"},
                                      {Ink::kWarning, plot::Swatch::kDot, "suspect"},
                                      {Ink::kWorse, plot::Swatch::kDot, "slow"},
                                      {Ink::kPlain, plot::Swatch::kLine, "the peers' median"},
                                      {Ink::kWorse, plot::Swatch::kDashed, "slow beyond this"}};
  std::vector<std::pair<std::pair<int, double>, const Series*>> ranked;
  size_t dots = 0;
  for (const Series& series : report.series) {
    dots += series.values.size();
    ranked.emplace_back(std::pair(-1, 0.0), &series);
    if (series.status != Series::Status::kJudged) continue;
    const NodeValue& worst = WorstOf(series);
    ranked.back().first = {static_cast<int>(worst.standing), series.Excess(worst)};
  }
  std::ranges::stable_sort(ranked, std::greater(), [](const auto& item) { return item.first; });
  std::vector<Place> places;
  places.reserve(report.nodes.size());
  for (const Node& node : report.nodes) places.push_back({std::string(node.name)});
  page.BeginCards({.title = "Benchmarks",
                   .order = "Worst first",
                   .sorts = {"Noisiest first"},
                   .intro = plot::InlineLegend(legend),
                   .places = std::move(places),
                   .place_noun = "node"});
  for (const auto& [rank, series] : ranked)
    page.AddCard(CardOf(report, *series, dots <= kMostNamedDots));
  page.EndCards();
}

}  // namespace

void WriteHtml(const Report& report, bool /*list_all*/, Canvas& canvas) {
  const Overview overview = OverviewOf(report, /*list_all=*/true, {});
  HtmlPage page(canvas.out,
                {.command = "outliers",
                 .verdict = std::string(StyleOf(overview.outcome).word),
                 .ink = benchsieve::InkOf(overview.outcome),
                 .headline = overview.headline,
                 .sentences = overview.summary,
                 .command_line = overview.slow_hosts.empty()
                                     ? ""
                                     : Concat("sbatch --exclude='", overview.slow_hosts, "' JOB"),
                 .facts = {{"nodes by", report.options->by.text},
                           {"threshold", absl::StrFormat("%g%%", 100 * report.options->threshold)}},
                 .style_sheets = {"nodes"}});
  page.AddNotes("Warnings", Ink::kWarning, WarningTexts(report.warnings));
  for (const Section& section : overview.sections) {
    std::vector<std::string> notes;
    for (const Row& row : section.rows) {
      std::vector<std::string> cells = {row.node, row.benchmark, row.change, row.note};
      std::erase(cells, "");
      notes.push_back(Join(cells, "  "));
    }
    page.AddNotes(section.title, section.is_bad ? Ink::kWorse : Ink::kWarning, notes);
  }
  page.AddSection("Nodes", TilesOf(report));
  AddSeriesCards(report, page);
  page.Finish();
}

}  // namespace benchsieve::outliers
