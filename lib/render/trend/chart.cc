#include "render/trend/chart.h"

#include <algorithm>
#include <cmath>
#include <functional>

#include "render/common/scale.h"
#include "render/trend/words.h"
#include "text/strings.h"

namespace benchsieve::trend {
namespace {

// Labels that share a folder and an ending are shortened to the part between.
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

double PlaceOf(const Series& series, size_t observation) {
  return series.observations[observation].point;
}

// A step stands upright, just before the first point that has the new level.
plot::Line OutlineOf(const Series& series) {
  plot::Line line;
  const Knot* last = nullptr;
  for (const Knot& knot : series.outline) {
    const double x = PlaceOf(series, knot.observation);
    if (last != nullptr && last->observation + 1 == knot.observation && last->value != knot.value) {
      line.points.insert(line.points.end(), {{x - 0.5, last->value}, {x - 0.5, knot.value}});
    }
    line.points.push_back({x, knot.value});
    last = &knot;
  }
  return line;
}

constexpr size_t kBandColumns = 50;

// Stands in for more dots than a page has room for. REQUIRES: there are kBandColumns or more.
plot::Band RangeOf(std::span<const Observation> observations) {
  plot::Band band = {.ink = plot::Ink::kMuted, .tooltip = "the range of the points"};
  for (size_t column = 0; column < kBandColumns; ++column) {
    const size_t begin = column * observations.size() / kBandColumns;
    const auto some =
        observations.subspan(begin, (column + 1) * observations.size() / kBandColumns - begin);
    const auto [low, high] = std::ranges::minmax(some, {}, &Observation::median);
    const Observation& at = some[column * (some.size() - 1) / (kBandColumns - 1)];
    band.ranges.push_back({static_cast<double>(at.point), low.median, high.median});
  }
  return band;
}

plot::Axis ValueAxisOf(const Series& series) {
  using enum plot::Notation;
  const auto is_whole = [](const Observation& r) { return r.median == std::floor(r.median); };
  const bool counts = series.exact_unit && std::ranges::all_of(series.observations, is_whole);
  plot::Axis axis = {.notation = NotationFor(series.unit)};
  if (counts && axis.notation == kScaled) axis.notation = kWhole;
  const auto [low, high] = std::ranges::minmax(series.observations, {}, &Observation::median);
  axis.log = low.median > 0 && high.median > 20 * low.median;
  // Noise that is far below the threshold should look it.
  const double middle = low.median / 2 + high.median / 2;
  const double margin = std::min(series.threshold, 0.5) * std::abs(middle);
  axis.includes = {middle - margin, middle + margin};
  return axis;
}

// The first point of each new level, the largest change first.
std::vector<plot::Callout> CalloutsOf(const Series& series) {
  std::vector<const Change*> changes;
  changes.reserve(series.changes.size());
  for (const Change& change : series.changes) changes.push_back(&change);
  std::ranges::stable_sort(changes, std::greater(), &Change::Size);
  std::vector<plot::Callout> callouts;
  callouts.reserve(changes.size());
  for (const Change* change : changes) {
    callouts.push_back({InkOf(*change), series.observations[change->at].point});
  }
  return callouts;
}

}  // namespace

plot::Ink InkOf(const Change& change) {
  using enum plot::Ink;
  constexpr plot::Ink kInks[] = {kWorse, kBetter, kWarning};
  return change.kind == Change::Kind::kMachine ? kMuted : kInks[static_cast<size_t>(change.effect)];
}

Charts::Charts(const Report& report) : report_(report) {
  panel_.x.labels = AxisLabels(report);
  panel_.x.longest_label = plot::LongestOf(panel_.x.labels);
}

std::string Charts::Legend() {
  using enum plot::Ink;
  const plot::LegendEntry entries[] = {
      {kMuted, plot::Swatch::kDot, "median of a point"},
      {kPlain, plot::Swatch::kLine, "level"},
      {kWorse, plot::Swatch::kDashed, "worse"},
      {kBetter, plot::Swatch::kDashed, "better"},
      {kMuted, plot::Swatch::kBand, "where a step may lie, or the range of many points"}};
  return plot::InlineLegend(entries);
}

void Charts::AddObservations(const Series& series) {
  constexpr size_t kMostDots = 20'000;
  // Tooltips serve readers without scripts, and each costs the page two elements.
  constexpr size_t kMostTooltips = 2'000;
  const std::vector<Observation>& observations = series.observations;
  const bool has_tooltips = dots_ + observations.size() <= kMostTooltips;
  if (dots_ + observations.size() > kMostDots && !HasChanged(series) && !series.suspect &&
      observations.size() > 2 * kBandColumns) {
    panel_.bands.push_back(RangeOf(observations));
    return;
  }
  plot::Dots dots = {.ink = plot::Ink::kMuted, .small = report_.points.size() > 120};
  for (const Observation& observation : observations) {
    dots.points.push_back({static_cast<double>(observation.point), observation.median});
    dots.readings.push_back({observation.point, ValueText(observation.median, series, {})});
    if (!has_tooltips) continue;
    const Point& point = report_.points[observation.point];
    dots.tooltips.push_back(
        Concat(NameOf(point), ": ", dots.readings.back().text,
               point.commit ? ", " + Shortened(point.commit->subject, 80) : ""));
  }
  dots_ += observations.size();
  panel_.dots.push_back(std::move(dots));
}

void Charts::Mark(const Series& series, const Change& change) {
  const ChangeWords words = WordsOf(report_, series, change, {});
  const std::string tooltip = Concat(words.size, ' ', words.effect, ", ", words.place);
  const plot::Ink ink = InkOf(change);
  constexpr std::string_view kSuffixes[] = {"", " creep", " machine"};
  panel_.markers.push_back({ink, PlaceOf(series, change.at) - 0.5,
                            Concat(words.size, kSuffixes[static_cast<size_t>(change.kind)]),
                            tooltip});
  const double from = PlaceOf(series, change.earliest - 1);
  if (change.kind == Change::Kind::kCreep) {
    plot::Line slope = {.ink = ink, .points = OutlineOf(series).points, .tooltip = tooltip};
    const double to = PlaceOf(series, change.end);
    std::erase_if(slope.points, [&](plot::Point point) { return point.x < from || point.x > to; });
    panel_.lines.push_back(std::move(slope));
    return;
  }
  const double x = panel_.markers.back().x;
  panel_.lines.push_back(
      {ink, {{x, change.before}, {x, change.after}}, plot::Stroke::kSolid, tooltip});
  if (const double to = PlaceOf(series, change.latest); to > from + 1) {
    panel_.bands.push_back(
        {ink, {{from, -HUGE_VAL, HUGE_VAL}, {to, -HUGE_VAL, HUGE_VAL}}, tooltip});
  }
}

std::string Charts::Draw(const Series& series) {
  panel_.height = HasChanged(series) && !series.exact ? 140 : 80;
  panel_.description = Concat("History of ", series.benchmark.Label(), " in ", series.unit);
  panel_.y = ValueAxisOf(series);
  panel_.y.title = series.unit;
  panel_.callouts = CalloutsOf(series);
  panel_.dots.clear();
  panel_.lines = {OutlineOf(series)};
  panel_.markers.clear();
  panel_.bands.clear();
  AddObservations(series);
  for (const Change& change : series.changes) Mark(series, change);
  return plot::InlineSvg(panel_);
}

}  // namespace benchsieve::trend
