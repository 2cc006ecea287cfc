#include <algorithm>
#include <cmath>

#include "plot/plot.h"
#include "render/html_page.h"
#include "render/trend_digest.h"
#include "render/trend_formats.h"
#include "render/trend_words.h"
#include "text/strings.h"

namespace benchsieve::trend {
namespace {

using plot::Ink;

Ink InkOf(const Change& change) {
  if (change.kind == Change::Kind::kMachine) return Ink::kMuted;
  constexpr Ink kInks[] = {Ink::kWorse, Ink::kBetter, Ink::kWarning};
  return kInks[static_cast<size_t>(change.effect)];
}

// Files of one folder with one ending are told apart by what is between.
std::vector<std::string> AxisLabels(const Report& report) {
  std::vector<std::string> labels;
  labels.reserve(report.points.size());
  for (const Point& point : report.points) labels.emplace_back(NameOf(point));
  if (report.axis != ".file") return labels;
  const std::string folder = labels[0].substr(0, labels[0].rfind('/') + 1);
  const size_t dot = labels[0].rfind('.');
  const std::string ending = dot == kNowhere || dot < folder.size() ? "" : labels[0].substr(dot);
  const auto has_both = [&](const std::string& label) {
    return label.starts_with(folder) && label.ends_with(ending) &&
           label.size() > folder.size() + ending.size();
  };
  if (!std::ranges::all_of(labels, has_both)) return labels;
  for (std::string& label : labels) {
    label = label.substr(folder.size(), label.size() - folder.size() - ending.size());
  }
  return labels;
}

// The change that a card is headed by: the largest of the kind that matters most.
const Change* LeadingChange(const Series& series) {
  const auto leading = std::ranges::max_element(series.changes, {}, [](const Change& change) {
    return std::tuple(change.fails, change.Holds(), change.kind != Change::Kind::kMachine,
                      change.Size());
  });
  return leading == series.changes.end() ? nullptr : &*leading;
}

class CardMaker {
 public:
  explicit CardMaker(const Report& report) : report_(report) {
    panel_.x.labels = AxisLabels(report);
  }

  Card CardOf(const Series& series) {
    Card card = {.title = series.benchmark.Label(), .subtitle = std::string(series.unit)};
    Head(series, card);
    double latest = NAN;
    for (const Change& change : series.changes) {
      const ChangeWords words = WordsOf(report_, series, change, {});
      card.notes.push_back(Concat(words.size, ' ', words.effect, ", ", words.values, ", ",
                                  words.place, words.note.empty() ? "" : "; ", words.note,
                                  CommitsText(change)));
      if (change.kind != Change::Kind::kMachine) latest = series.readings[change.end].point;
    }
    if (series.suspect) card.notes.emplace_back("The last value is an outlier, or begins a step.");
    if (series.fresh_machine) card.notes.emplace_back("Too few points on the latest machine.");
    const Change* leading = LeadingChange(series);
    card.sort_values = {latest, leading != nullptr ? leading->Size() : NAN,
                        series.noise.value_or(NAN)};
    Draw(series);
    card.chart = plot::InlineSvg(panel_);
    return card;
  }

 private:
  void Head(const Series& series, Card& card) const {
    constexpr const char* kBadges[] = {"worse",   "changed", "machine",
                                       "suspect", "steady",  "too few points"};
    const Standing standing = StandingOf(series);
    card.badge = kBadges[static_cast<size_t>(standing)];
    if (standing == Standing::kSuspect) card.ink = Ink::kWarning;
    const Change* leading = LeadingChange(series);
    if (leading == nullptr) {
      const double level = series.judged ? series.outline.back().value : series.readings.back().median;
      card.detail = Concat(ValueText(level, series, {}), ' ', series.unit,
                           series.noise ? Concat(", ", RoundPercent(*series.noise), " noise") : "");
      return;
    }
    const ChangeWords words = WordsOf(report_, series, *leading, {});
    card.figure = words.size;
    card.detail = words.place;
    card.ink = InkOf(*leading);
    if (standing != Standing::kChanged || series.direction == Direction::kUnknown) return;
    if (std::ranges::any_of(series.changes, &Change::IsRegression)) {
      card.badge = "recovered";
      card.ink = Ink::kPlain;
    } else {
      card.badge = "better";
    }
  }

  std::string CommitsText(const Change& change) const {
    constexpr size_t kMostSubjects = 5;
    if (!change.range) return "";
    const CommitRange& range = report_.ranges[*change.range];
    if (range.count == 1) return Concat(": “", range.commits[0].subject, "”");
    std::string text = Concat(". ", Counted(range.count, "commit"), " in ", RangeText(report_, range));
    if (range.count > kMostSubjects && change.kind == Change::Kind::kCreep) return text;
    const size_t listed = std::min(range.commits.size(), kMostSubjects);
    text += listed < range.count ? ", ending with" : ":";
    for (const Commit& commit : std::span(range.commits).last(listed)) {
      Append(text, ' ', ShortHash(commit), " “", commit.subject, "”,");
    }
    text.pop_back();
    return text;
  }

  void Draw(const Series& series) {
    const bool has_changed = !series.changes.empty();
    const auto x = [&](size_t reading) { return static_cast<double>(series.readings[reading].point); };
    panel_.height = has_changed ? 150 : 80;
    panel_.description = Concat("History of ", series.benchmark.Label(), " in ", series.unit);
    panel_.dots = {DotsOf(series)};
    plot::Line outline = {.ink = Ink::kPlain};
    plot::Extent levels;
    for (const Knot& knot : series.outline) {
      outline.points.push_back({x(knot.reading), knot.value});
      levels.Include(knot.value);
    }
    panel_.lines = {std::move(outline)};
    const bool counts = series.exact && std::ranges::all_of(series.readings, [](const Reading& r) {
                          return r.median == std::floor(r.median);
                        });
    panel_.y = {.notation = CountsBytes(series.unit) ? plot::Notation::kBytes
                            : counts                 ? plot::Notation::kWhole
                                                     : plot::Notation::kScaled};
    // Noise that is far below the threshold should look it.
    if (!levels.empty()) {
      const double margin = std::min(series.threshold, 0.5) * std::abs(levels.low);
      panel_.y.includes = {levels.low - margin, levels.low + margin};
    }
    panel_.y.log = levels.high > 10 * levels.low &&
                   std::ranges::all_of(series.readings, [](const Reading& r) { return r.median > 0; });

    panel_.markers.clear();
    panel_.bands.clear();
    for (const Change& change : series.changes) {
      const ChangeWords words = WordsOf(report_, series, change, {});
      const std::string tooltip = Concat(words.size, ' ', words.effect, ", ", words.place);
      const bool is_creep = change.kind == Change::Kind::kCreep;
      const std::string label =
          Concat(words.size, is_creep ? " creep" : words.effect == "machine" ? " machine" : "");
      const double from = x(change.earliest - 1);
      const double to = x(std::max(change.latest, change.end));
      panel_.markers.push_back(
          {InkOf(change), is_creep ? (from + to) / 2 : x(change.at) - 0.5, label, tooltip});
      if (to - from <= 1) continue;
      panel_.bands.push_back(
          {InkOf(change), {{from, -HUGE_VAL, HUGE_VAL}, {to, -HUGE_VAL, HUGE_VAL}}, tooltip});
    }
  }

  // A page has room for only so many points and tooltips, and changed series get them first.
  plot::Dots DotsOf(const Series& series) {
    constexpr size_t kMostTooltips = 20'000;
    constexpr size_t kMostSteadyColumns = 100;
    const std::vector<Reading>& readings = series.readings;
    plot::Dots dots = {.ink = Ink::kMuted, .small = report_.points.size() > 120};
    const bool has_tooltips = tooltips_ + readings.size() <= kMostTooltips;
    const bool is_thinned = !has_tooltips && StandingOf(series) == Standing::kSteady;
    const size_t group = is_thinned ? 1 + readings.size() / kMostSteadyColumns : 1;
    for (size_t begin = 0; begin < readings.size(); begin += group) {
      const auto some = std::span(readings).subspan(begin, std::min(group, readings.size() - begin));
      const auto [low, high] = std::ranges::minmax(some, {}, &Reading::median);
      dots.points.push_back({static_cast<double>(low.point), low.median});
      if (group > 1) dots.points.push_back({static_cast<double>(high.point), high.median});
      if (!has_tooltips) continue;
      const Point& point = report_.points[low.point];
      dots.tooltips.push_back(Concat(NameOf(point), ": ", ValueText(low.median, series, {}),
                                     point.commit ? ", " + Shortened(point.commit->subject, 80) : ""));
    }
    tooltips_ += dots.tooltips.size();
    return dots;
  }

  const Report& report_;
  plot::Panel panel_;  // Kept for its labels, which are the same in each chart.
  size_t tooltips_ = 0;
};

PageHead HeadOf(const Report& report, const Digest& digest) {
  const bool any_worse = std::ranges::count(report.series, Standing::kWorse, StandingOf) > 0;
  const bool any_judged = std::ranges::any_of(report.series, &Series::judged);
  const bool any_changed = std::ranges::any_of(report.series, HasChanged);
  const bool is_bad = digest.outcome.empty() ? any_worse : report.fails;
  const char* const standing = !any_judged   ? "Too short"
                               : any_worse   ? "Worse"
                               : any_changed ? "Changed"
                                             : "Steady";
  return {.command = "trend",
          .verdict = digest.outcome.empty() ? standing : digest.outcome,
          .ink = is_bad ? Ink::kWorse : any_judged ? Ink::kBetter : Ink::kWarning,
          .headline = digest.headline,
          .sentences = digest.summary,
          .facts = {{report.axis == ".file" ? "files" : report.axis,
                     Concat(NameOf(report.points.front()), " to ", NameOf(report.points.back()))},
                    {"order", std::string(report.order)},
                    {"threshold", absl::StrFormat("%g%%", 100 * report.options->threshold)}}};
}

void AddNoteSections(const Digest& digest, bool alarming, HtmlPage& page) {
  for (const NoteSection& section : digest.notes) {
    if (section.is_alarming != alarming) continue;
    std::vector<std::string> notes;
    for (const auto& [subject, note] : section.rows) {
      notes.push_back(Concat(subject, note.empty() ? "" : ": ", note));
    }
    page.AddNotes(section.title, alarming ? Ink::kWorse : Ink::kMuted, notes);
  }
}

void WritePage(const Report& report, Output& out) {
  const Digest digest = DigestOf(report, /*list_all=*/true);
  HtmlPage page(out, HeadOf(report, digest));
  std::vector<std::string> warnings;
  for (const Diagnostic& warning : report.warnings) warnings.push_back(warning.ToString());
  page.AddNotes("Warnings", Ink::kWarning, warnings);
  AddNoteSections(digest, /*alarming=*/true, page);
  AddNoteSections(digest, /*alarming=*/false, page);

  const plot::LegendEntry legend[] = {
      {Ink::kMuted, plot::Swatch::kDot, "median of a point"},
      {Ink::kPlain, plot::Swatch::kLine, "level"},
      {Ink::kWorse, plot::Swatch::kDashed, "worse"},
      {Ink::kBetter, plot::Swatch::kDashed, "better"},
      {Ink::kMuted, plot::Swatch::kBand, "creep, or where a step may lie"}};
  page.BeginCards({.title = "Series",
                   .order = "Worst first",
                   .sorts = {"Latest change", "Largest change", "Noisiest"},
                   .intro = plot::InlineLegend(legend)});
  CardMaker maker(report);
  for (const Series& series : report.series) page.AddCard(maker.CardOf(series));
  page.EndCards();
  page.Finish();
}

}  // namespace
}  // namespace benchsieve::trend

namespace benchsieve {

void WriteTrendHtml(const trend::Report& report, bool /*list_all*/, Canvas& canvas) {
  trend::WritePage(report, canvas.out);
}

}  // namespace benchsieve
