#include "render/page/change_chart.h"

#include <algorithm>
#include <functional>
#include <limits>
#include <span>

#include "plot/labels.h"
#include "render/page/html_page.h"
#include "text/escape/markup.h"
#include "text/strings.h"

namespace benchsieve {
namespace {

constexpr size_t kMostChangeRows = 30;
constexpr size_t kWorstRows = 12;
constexpr size_t kBestRows = 6;
constexpr size_t kLongestRowName = 80;
constexpr int kChangeRowHeight = 24;
constexpr std::string_view kChangeAxisTitle = "change from the base";
constexpr double kPastTheEdge = std::numeric_limits<double>::infinity();

// Logarithmic, so that half and double are equally far from no change.
plot::Axis ChangeAxis(std::span<const ChartedChange> changes) {
  plot::Extent extent = {0.98, 1.02};
  const auto include = [&](double ratio) {
    if (ratio > 0) extent.Include(ratio);
  };
  for (const ChartedChange& change : changes) include(change.ratio.value_or(1));
  // One wild interval must not squeeze all the rest: it runs off the edge instead.
  const plot::Extent reach = {extent.low / 2, extent.high * 2};
  for (const ChartedChange& change : changes) {
    if (!change.interval) continue;
    include(std::max(change.interval->low, reach.low));
    include(std::min(change.interval->high, reach.high));
  }
  return {.notation = plot::Notation::kChange, .log = true, .fixed = extent};
}

// A fall to zero, or a rise from it, is drawn at the edge.
std::optional<double> DotOf(const ChartedChange& change) {
  if (!change.ratio || *change.ratio < 0) return std::nullopt;
  using Limits = std::numeric_limits<double>;
  return std::clamp(*change.ratio, Limits::min(), Limits::max());
}

std::string ChangeRow(const ChartedChange& change, std::string_view short_name, plot::Axis axis) {
  const plot::Ink ink = change.standing.ink;
  axis.labelled = false;
  plot::Panel panel{
      .x = std::move(axis), .y = {.fixed = {{-1, 1}}, .hidden = true}, .height = kChangeRowHeight};
  if (change.threshold) {
    const double factor = 1 + *change.threshold;
    panel.bands.push_back(
        {plot::Ink::kMuted,
         {{1 / factor, -kPastTheEdge, kPastTheEdge}, {factor, -kPastTheEdge, kPastTheEdge}}});
  }
  panel.lines.push_back({plot::Ink::kPlain, {{1, -2}, {1, 2}}, plot::Stroke::kFaint});
  if (change.interval) {
    panel.bars.push_back(
        {ink, {{0, change.interval->low, change.interval->high}}, /*horizontal=*/true});
  }
  if (const std::optional<double> dot = DotOf(change)) panel.dots.push_back({ink, {{*dot, 0}}});
  const std::string tooltip = Concat(change.name, ' ', change.subtitle, ": ", change.standing.word,
                                     ' ', change.interval_text);
  return Concat("<a href=\"#", change.card_id, "\" title=\"", EscapeMarkup(Trim(tooltip)),
                "\"><span>", EscapeMarkup(short_name), ' ',
                HtmlElement("small", "", EscapeMarkup(change.subtitle)), "</span>",
                plot::InlineSvg(panel),
                HtmlElement("b", plot::ClassOf(ink), EscapeMarkup(change.figure)), "</a>\n");
}

// `gap` stands after the first `before_gap` rows.
std::string ChangeRows(std::span<const ChartedChange> changes, size_t before_gap = 0,
                       std::string_view gap = "") {
  plot::Axis axis = ChangeAxis(changes);
  std::vector<std::string> names;
  names.reserve(changes.size());
  for (const ChartedChange& change : changes) names.push_back(change.name);
  names = plot::ShortenDistinctly(names, kLongestRowName);
  std::string html;
  for (size_t i = 0; i < changes.size(); ++i) {
    html += ChangeRow(changes[i], names[i], axis);
    if (i + 1 == before_gap) html += HtmlElement("p", "hint", gap);
  }
  axis.title = kChangeAxisTitle;
  const std::string ruler = plot::InlineSvg({.x = axis, .y = {.hidden = true}, .height = 1});
  html += HtmlElement("div", "", HtmlElement("div", "ruler", ruler));
  return HtmlElement("div", "changes", html);
}

std::string RankPlot(std::span<const ChartedChange> changes) {
  const auto count = static_cast<double>(changes.size());
  plot::Panel panel{
      .x = {.title = Concat("all ", std::to_string(changes.size()), ", from worst to best"),
            .notation = plot::Notation::kWhole,
            .fixed = {{1, count}},
            .hidden = true},
      .y = ChangeAxis(changes),
      .description = "All changes, from worst to best"};
  panel.y.title = kChangeAxisTitle;
  panel.lines.push_back({plot::Ink::kPlain, {{0, 1}, {2 * count, 1}}, plot::Stroke::kFaint});
  // The grey go first, so that they hide no other.
  for (const plot::Ink ink : {plot::Ink::kMuted, plot::Ink::kPlain, plot::Ink::kBetter,
                              plot::Ink::kWarning, plot::Ink::kWorse}) {
    plot::Bars bars{ink};
    plot::Dots dots{.ink = ink, .small = changes.size() > 100};
    for (size_t i = 0; i < changes.size(); ++i) {
      const ChartedChange& change = changes[i];
      if (change.standing.ink != ink) continue;
      const auto rank = static_cast<double>(i + 1);
      if (change.interval)
        bars.ranges.push_back({rank, change.interval->low, change.interval->high});
      if (const std::optional<double> dot = DotOf(change)) dots.points.push_back({rank, *dot});
    }
    panel.bars.push_back(std::move(bars));
    panel.dots.push_back(std::move(dots));
  }
  return HtmlElement("div", "ranks", plot::InlineSvg(panel));
}

std::string RowsAtTheEnds(std::span<const ChartedChange> changes) {
  std::vector<ChartedChange> ends(changes.begin(), changes.begin() + kWorstRows);
  for (const ChartedChange& change : changes.last(kBestRows)) {
    if (change.standing.gravity < 0) ends.push_back(change);
  }
  return ChangeRows(ends, kWorstRows,
                    Concat("and ", std::to_string(changes.size() - ends.size()), " more"));
}

std::string ChangeLegend(std::span<const ChartedChange> changes, std::string_view interval_title) {
  std::vector<plot::LegendEntry> legend;
  for (const ChartedChange& change : changes) {
    if (std::ranges::count(legend, change.standing.word, &plot::LegendEntry::label) > 0) continue;
    legend.push_back({change.standing.ink, plot::Swatch::kDot, std::string(change.standing.word)});
  }
  legend.push_back({plot::Ink::kMuted, plot::Swatch::kLine, std::string(interval_title)});
  if (changes.front().threshold) {
    legend.push_back({plot::Ink::kMuted, plot::Swatch::kBand, "within the threshold"});
  }
  return plot::InlineLegend(legend);
}

void SortWorstFirst(std::vector<ChartedChange>& changes) {
  std::ranges::stable_sort(changes, std::greater(), [](const ChartedChange& change) {
    return std::pair(change.standing.gravity, change.badness);
  });
}

}  // namespace

std::pair<int, double> CardOrder(const Standing& standing, double badness) {
  if (standing.gravity < 0) return {0, badness};
  return {standing.gravity > 0 ? -standing.gravity : 1, -badness};
}

std::map<std::string, double> WorstFirstValues(std::vector<ChartedChange> changes) {
  SortWorstFirst(changes);
  std::map<std::string, double> values;
  auto value = static_cast<double>(changes.size());
  for (const ChartedChange& change : changes) values.emplace(change.card_id, value--);
  return values;
}

std::string ChangeChart(std::vector<ChartedChange> changes, std::string_view interval_title) {
  if (changes.empty()) return "";
  SortWorstFirst(changes);
  return ChangeLegend(changes, interval_title) + (changes.size() <= kMostChangeRows
                                                      ? ChangeRows(changes)
                                                      : RankPlot(changes) + RowsAtTheEnds(changes));
}

}  // namespace benchsieve
