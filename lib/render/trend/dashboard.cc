#include "render/trend/dashboard.h"

#include <algorithm>
#include <map>
#include <set>
#include <span>
#include <vector>

#include "render/page/anchor.h"
#include "render/trend/words.h"
#include "text/escape/markup.h"
#include "text/number/format.h"
#include "text/strings.h"

namespace benchsieve::trend {
namespace {

// More would push the charts far down the page.
constexpr size_t kUnfoldedItems = 5;

std::string HashHtml(const Report& report, const Commit& commit) {
  std::string code = Concat("<code>", EscapeMarkup(ShortHash(report, commit)), "</code>");
  if (report.commit_page.empty()) return code;
  return Concat("<a href=\"", EscapeMarkup(report.commit_page + commit.hash),
                "\" rel=\"noreferrer\">", code, "</a>");
}

std::string Folded(std::span<const std::string> items, std::string_view tag,
                   std::string_view noun) {
  const size_t shown = std::min(items.size(), kUnfoldedItems);
  std::string html = HtmlElement(tag, "rows", Join(items.first(shown), ""));
  if (shown == items.size()) return html;
  return Concat(html, "<details><summary>", Counted(items.size() - shown, Concat("more ", noun)),
                "</summary>", HtmlElement(tag, "rows", Join(items.subspan(shown), "")),
                "</details>");
}

std::string RowHtml(std::string_view size, plot::Ink ink, std::string_view subject,
                    std::string_view remark) {
  return Concat("<li>", HtmlElement("b", plot::ClassOf(ink), EscapeMarkup(size)), " <span>",
                subject, ' ', HtmlElement("small", "", EscapeMarkup(remark)), "</span></li>");
}

std::string SinceHtml(const Report& report, const Series& series, const Change& change) {
  const Point& point = report.PointOf(series, change.at);
  const bool is_creep = change.kind == Change::Kind::kCreep;
  const size_t suspects = change.range ? report.ranges[*change.range].count : 0;
  return Concat(is_creep ? "Creeping since " : "Since ",
                point.commit ? CommitHtml(report, *point.commit) : EscapeMarkup(NameOf(point)),
                suspects > 1 && !is_creep
                    ? HtmlElement("small", "",
                                  Concat(" or another of ", Counted(suspects, "commit"), " in ",
                                         RangeText(report, report.ranges[*change.range])))
                    : "");
}

enum class Standing : uint8_t { kWorseNow, kAccepted, kGone };

// One commit often makes many benchmarks worse, so they stand together, the latest commit first.
std::string RegressionsHtml(const Report& report, Standing wanted) {
  const bool accepted = wanted == Standing::kAccepted;
  std::set<std::string> gone;
  for (const Presence& presence : report.gone) gone.insert(presence.benchmark.Label());
  std::map<std::pair<size_t, std::string>, std::vector<std::string>, std::greater<>> groups;
  for (const Series& series : report.series) {
    for (const Change& change : series.changes) {
      if (!change.Holds() || change.IsOpen() == accepted) continue;
      if (!accepted && gone.contains(series.benchmark.Label()) != (wanted == Standing::kGone))
        continue;
      const ChangeWords words = WordsOf(report, series, change, {});
      const std::string heading =
          Concat(HtmlElement("p", "", SinceHtml(report, series, change)),
                 HtmlElement("blockquote", "", EscapeMarkup(change.accepted)));
      const std::string link = Concat("<a href=\"#", CardIdOf(series.benchmark, series.unit), "\">",
                                      EscapeMarkup(series.benchmark.name), "</a>");
      const std::string keys = series.benchmark.Label().substr(series.benchmark.name.size());
      groups[{series.observations[change.at].point, heading}].push_back(
          RowHtml(words.size, accepted ? plot::Ink::kPlain : plot::Ink::kWorse, link,
                  Concat(words.values, ' ', series.unit, keys)));
    }
  }
  std::vector<std::string> items;
  items.reserve(groups.size());
  for (const auto& [place, rows] : groups)
    items.push_back(HtmlElement("div", "group", place.second + Folded(rows, "ul", "regression")));
  return Folded(items, "div", report.axis == kCommitKey ? "commit" : "point");
}

std::string PairHtml(const Report& report, const MeasuredPair& pair) {
  std::string rows;
  for (const PairedChange& change : pair.changes) {
    const plot::Ink ink = change.verdict == "regressed"  ? plot::Ink::kWorse
                          : change.verdict == "improved" ? plot::Ink::kBetter
                                                         : plot::Ink::kPlain;
    rows +=
        RowHtml(SizeOf(change), ink, EscapeMarkup(change.benchmark),
                Concat(change.interval
                           ? FormatInterval(change.interval->first, change.interval->second) + ' '
                           : "",
                       change.unit, ", ", change.verdict));
  }
  const bool is_bad = pair.failures > 0 ||
                      std::ranges::count(pair.changes, "regressed", &PairedChange::verdict) > 0;
  return HtmlElement(
      "div", "group",
      Concat("<p>", CommitHtml(report, pair.commit), " <small>against ",
             HashHtml(report, pair.base), "</small></p><details>",
             HtmlElement("summary", is_bad ? "worse" : "", EscapeMarkup(PairText(pair))),
             HtmlElement("ul", "rows", rows), "</details>"));
}

}  // namespace

std::string CommitHtml(const Report& report, const Commit& commit) {
  return Concat(HashHtml(report, commit), ' ', EscapeMarkup(commit.subject));
}

void AddStandingRegressions(const Report& report, HtmlPage& page) {
  for (const auto& [standing, title] :
       {std::pair(Standing::kWorseNow, "Worse now"), std::pair(Standing::kAccepted, "Accepted"),
        std::pair(Standing::kGone, "Worse when last measured")}) {
    const std::string html = RegressionsHtml(report, standing);
    if (!html.empty()) page.AddSection(title, html);
  }
}

void AddMeasuredPairs(const Report& report, HtmlPage& page) {
  if (report.pairs.empty()) return;
  std::vector<std::string> items;
  items.reserve(report.pairs.size());
  for (const MeasuredPair& pair : report.pairs) items.push_back(PairHtml(report, pair));
  const std::string hint = Concat(
      "Both commits of a pair ran on one machine at one time, so no change of machine is in these "
      "figures.",
      report.older_pairs > 0
          ? Concat(" The store also has ", Counted(report.older_pairs, "older pair"), '.')
          : "");
  page.AddSection("Measured in pairs",
                  Folded(items, "div", "pair") + HtmlElement("p", "hint", hint));
}

}  // namespace benchsieve::trend
