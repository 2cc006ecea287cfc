#include <algorithm>
#include <cmath>
#include <set>

#include "plot/plot.h"
#include "render/common/percent.h"
#include "render/common/warning_texts.h"
#include "render/page/anchor.h"
#include "render/page/html_page.h"
#include "render/trend/chart.h"
#include "render/trend/dashboard.h"
#include "render/trend/formats.h"
#include "render/trend/overview.h"
#include "render/trend/words.h"
#include "text/escape/markup.h"
#include "text/strings.h"

namespace benchsieve::trend {
namespace {

using plot::Ink;

// The change that a card is headed by: the largest of the kind that matters most.
const Change* LeadingChange(const Series& series) {
  const auto leading = std::ranges::max_element(series.changes, {}, [](const Change& change) {
    return std::tuple(change.fails, change.IsOpen(), change.Holds(),
                      change.kind != Change::Kind::kMachine, change.Size());
  });
  return leading == series.changes.end() ? nullptr : &*leading;
}

// A long list is folded away.
std::string CommitsHtml(const Report& report, const CommitRange& range) {
  constexpr size_t kMostUnfolded = 4;
  constexpr size_t kMostListed = 20;
  const size_t listed = std::min(range.commits.size(), kMostListed);
  std::string items;
  for (const Commit& commit : std::span(range.commits).last(listed)) {
    Append(items, "<li>", CommitHtml(report, commit));
  }
  std::string list = HtmlElement("ol", "", items);
  if (range.count == 1) return list;
  const std::string title = Concat(Counted(range.count, "commit"), " in ", RangeText(report, range),
                                   listed < range.count ? ", ending with" : "");
  return Concat(listed > kMostUnfolded ? "<details>" : "<details open>",
                HtmlElement("summary", "", title), list, "</details>");
}

// The card's figure already tells of a series' only change.
std::string ChangesHtml(const Report& report, const Series& series) {
  std::string html;
  for (const Change& change : series.changes) {
    const ChangeWords words = WordsOf(report, series, change, {});
    std::string item;
    if (series.changes.size() > 1 || StatusOf(series) == SeriesStatus::kSuspect) {
      item = Concat(
          HtmlElement("b", plot::ClassOf(InkOf(change)), Concat(words.size, ' ', words.effect)),
          ' ', EscapeMarkup(Concat(words.values, ", ", words.place)));
    }
    item += HtmlElement("p", "", EscapeMarkup(words.note));
    if (change.range) item += CommitsHtml(report, report.ranges[*change.range]);
    item += HtmlElement("pre", "", EscapeMarkup(BisectCommand(report, series, change)));
    html += HtmlElement("div", "change", item);
  }
  return html;
}

void SetStatus(const Report& report, const Series& series, Card& card) {
  constexpr const char* kBadges[] = {"worse",   "accepted", "changed",       "suspect",
                                     "machine", "steady",   "too few points"};
  const SeriesStatus status = StatusOf(series);
  card.badge = kBadges[static_cast<size_t>(status)];
  if (status == SeriesStatus::kSuspect) {
    card.figure = ValueText(series.observations.back().median, series, {});
    card.detail = Concat("at ", NameOf(report.points[series.observations.back().point]));
    card.ink = Ink::kWarning;
  } else if (const Change* leading = LeadingChange(series)) {
    const ChangeWords words = WordsOf(report, series, *leading, {});
    card.figure = words.size;
    card.detail = series.changes.size() > 1 ? words.place : Concat(words.values, ", ", words.place);
    card.ink = InkOf(*leading);
  } else {
    const double level =
        series.judged ? series.outline.back().value : series.observations.back().median;
    card.figure = ValueText(level, series, {});
    card.detail = series.noise && series.detectable
                      ? Concat(RoundPercent(*series.noise), " noise; a fresh step would show from ",
                               RoundPercent(*series.detectable))
                      : "";
  }
  if (status == SeriesStatus::kAccepted) card.ink = Ink::kPlain;
  if (status != SeriesStatus::kChanged || series.direction == Direction::kUnknown) return;
  const bool was_worse = std::ranges::any_of(series.changes, &Change::IsRegression);
  card.badge = was_worse ? "recovered" : "better";
  if (was_worse) card.ink = Ink::kPlain;
}

// A point that a hash names is listed under the whole hash.
std::vector<Place> PlacesOf(const Report& report) {
  std::vector<Place> places;
  places.reserve(report.points.size());
  for (const Point& point : report.points) {
    Place& place = places.emplace_back(Place{point.label});
    if (!point.commit) continue;
    const auto& [hash, subject] = *point.commit;
    const bool is_hash = hash.starts_with(point.label);
    if (is_hash) place.id = hash;
    place.remark = is_hash ? subject : Concat(hash, ' ', subject);
    if (!report.commit_page.empty()) place.link = report.commit_page + hash;
  }
  return places;
}

// Every point and commit that may have caused a change, whether it was measured or not.
std::vector<std::string> SuspectsOf(const Report& report, const Series& series) {
  std::set<std::string_view> suspects;
  for (const Change& change : series.changes) {
    for (size_t i = change.earliest; i <= std::max(change.latest, change.end); ++i) {
      suspects.insert(NameOf(report.PointOf(series, i)));
    }
    if (!change.range) continue;
    for (const Commit& commit : report.ranges[*change.range].commits) {
      suspects.insert(ShortHash(report, commit));
    }
  }
  return {suspects.begin(), suspects.end()};
}

Card CardOf(const Report& report, const Series& series, Charts& charts) {
  Card card = {.id = CardIdOf(series.benchmark, series.unit),
               .title = series.benchmark.Label(),
               .subtitle = std::string(series.unit)};
  SetStatus(report, series, card);
  card.body = ChangesHtml(report, series);
  if (series.suspect) card.notes.emplace_back("The last value is an outlier, or begins a step.");
  if (series.fresh_machine) card.notes.emplace_back("Too few points on the latest machine.");
  card.chart = charts.Draw(series);
  card.places = SuspectsOf(report, series);
  double latest = NAN;
  double largest = NAN;
  for (const Change& change : series.changes) {
    if (change.kind == Change::Kind::kMachine) continue;
    latest = series.observations[change.end].point;
    largest = std::fmax(largest, change.Size());
  }
  card.sort_values = {latest, largest, series.noise.value_or(NAN)};
  return card;
}

PageHead HeadOf(const Report& report, const Overview& overview) {
  const bool any_worse = std::ranges::count(report.series, SeriesStatus::kWorse, StatusOf) > 0;
  const bool any_judged = std::ranges::any_of(report.series, &Series::judged);
  const bool any_changed = std::ranges::any_of(report.series, HasChanged);
  const bool is_bad = overview.outcome.empty() ? any_worse : report.outcome == Outcome::kFail;
  const char* const status = !any_judged   ? "Too short"
                             : any_worse   ? "Worse"
                             : any_changed ? "Changed"
                                           : "Steady";
  return {.command = "trend",
          .verdict = overview.outcome.empty() ? status : overview.outcome,
          .ink = is_bad                             ? Ink::kWorse
                 : report.outcome == Outcome::kPass ? Ink::kBetter
                                                    : Ink::kWarning,
          .headline = overview.headline,
          .sentences = overview.summary,
          .facts = {{report.axis == ".file" ? "files" : report.axis,
                     Concat(NameOf(report.points.front()), " to ", NameOf(report.points.back()))},
                    {"order", std::string(report.order)},
                    {"threshold", absl::StrFormat("%g%%", 100 * report.options->threshold)}},
          .style_sheets = {"trend"}};
}

// The lesser sections share one box, so that they do not push the charts off the screen.
void AddNoteSections(const Overview& overview, HtmlPage& page) {
  std::vector<std::string> alarms, others;
  for (const NoteSection& section : overview.notes) {
    if (section.kind == NoteSection::Kind::kPairs) continue;
    const bool is_alarming = section.kind == NoteSection::Kind::kFailures;
    const std::string title = is_alarming ? "" : section.title + ": ";
    for (const auto& [subject, note] : section.rows) {
      (is_alarming ? alarms : others)
          .push_back(Concat(title, subject, note.empty() ? "" : ", ", note));
    }
  }
  page.AddNotes("Failed", Ink::kWorse, alarms);
  page.AddNotes("Not measured throughout", Ink::kMuted, others);
}

}  // namespace

void WriteHtml(const Report& report, bool /*list_all*/, Canvas& canvas) {
  const Overview overview = OverviewOf(report, /*list_all=*/true);
  HtmlPage page(canvas.out, HeadOf(report, overview));
  page.AddNotes("Warnings", Ink::kWarning, WarningTexts(report.warnings));
  AddStandingRegressions(report, page);
  AddNoteSections(overview, page);
  AddMeasuredPairs(report, page);

  page.BeginCards({.title = "Series",
                   .order = "Worst first",
                   .sorts = {"Latest change", "Largest change", "Noisiest first"},
                   .intro = Charts::Legend(),
                   .places = PlacesOf(report),
                   .place_noun = report.axis == kCommitKey ? "commit" : "point"});
  Charts charts(report);
  for (const Series& series : report.series) page.AddCard(CardOf(report, series, charts));
  page.EndCards();
  page.Finish();
}

}  // namespace benchsieve::trend
