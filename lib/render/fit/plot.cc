#include "plot/plot.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <vector>

#include "render/fit/formats.h"
#include "render/fit/words.h"
#include "text/number/format.h"
#include "text/strings.h"

namespace benchsieve::fit {
namespace {

using SeriesList = std::vector<const Series*>;

constexpr size_t kMostInPanel = 7;  // As many as there are colours.
constexpr double kLogSpan = 100;
constexpr int kCurveSteps = 64;

double SecondsIfDuration(const Series& series, double n) {
  return series.id.parameter.is_duration ? n / 1e9 : n;
}

// Series of one name, as from several files, are there to be compared.
std::vector<SeriesList> Namesakes(const SeriesList& all) {
  std::vector<SeriesList> lists;
  std::map<std::string_view, size_t> indexes;
  for (const Series* series : all) {
    const auto [entry, is_new] = indexes.try_emplace(series->id.name, lists.size());
    (is_new ? lists.emplace_back() : lists[entry->second]).push_back(series);
  }
  return lists;
}

// As few panels as the colours allow, about equally full, with namesakes side by side.
void SplitIntoPanels(const SeriesList& all, std::vector<SeriesList>& panels) {
  const size_t count = (all.size() + kMostInPanel - 1) / kMostInPanel;
  const size_t fair_share = (all.size() + count - 1) / count;
  panels.emplace_back();
  for (const SeriesList& namesakes : Namesakes(all)) {
    const size_t taken = panels.back().size();
    if (taken >= fair_share || (taken > 0 && taken + namesakes.size() > kMostInPanel)) {
      panels.emplace_back();
    }
    for (const Series* series : namesakes) {
      if (panels.back().size() == kMostInPanel) panels.emplace_back();
      panels.back().push_back(series);
    }
  }
}

std::vector<SeriesList> PanelsOf(const Report& report) {
  std::vector<SeriesList> by_unit;
  std::map<std::pair<std::string_view, bool>, size_t> indexes;
  for (const Series& series : report.series) {
    const auto [entry, is_new] =
        indexes.try_emplace({series.id.unit, series.id.parameter.is_duration}, by_unit.size());
    (is_new ? by_unit.emplace_back() : by_unit[entry->second]).push_back(&series);
  }
  std::vector<SeriesList> panels;
  for (const SeriesList& all : by_unit) SplitIntoPanels(all, panels);
  return panels;
}

bool SpansWidely(std::vector<double> values) {
  std::erase_if(values, [](double value) { return value <= 0 || !std::isfinite(value); });
  return !values.empty() && std::ranges::max(values) > kLogSpan * std::ranges::min(values);
}

// True if the sizes are spaced more like 1, 2, 4, 8 than like 1, 2, 3, 4.
bool GrowsByFactors(const Series* series) {
  const std::vector<Point>& points = series->points;
  if (points.size() < 3 || points[0].n <= 0) return false;
  const double middle = std::sqrt(points[(points.size() - 1) / 2].n * points[points.size() / 2].n);
  const double by_factors = std::sqrt(points[0].n * points.back().n);
  return middle < std::midpoint(by_factors, std::midpoint(points[0].n, points.back().n));
}

plot::Axis SizeAxis(const SeriesList& list, bool cost_is_log) {
  std::vector<std::string> names;
  std::vector<double> sizes;
  bool are_whole = true;
  bool are_binary = true;
  for (const Series* series : list) {
    const std::string& key = series->id.parameter.name;
    const std::string name = IsDigits(key) ? "n" : key;
    if (std::ranges::count(names, name) == 0) names.push_back(name);
    for (const Point& point : series->points) {
      sizes.push_back(point.n);
      are_whole = are_whole && point.n == std::round(point.n);
      int exponent = 0;
      are_binary = are_binary && point.n >= 1 && std::frexp(point.n, &exponent) == 0.5;
    }
    for (const Forecast& forecast : series->forecasts) sizes.push_back(forecast.n);
  }
  plot::Axis axis = {.title = Join(names, ", "), .log = SpansWidely(sizes)};
  // Under a log axis of costs, a plain axis of sizes would make n^3 look as if it levelled off.
  // A rate's panel does the same, to line up with that of its cost.
  const bool prefers_log = cost_is_log || list[0]->id.direction == Direction::kHigher;
  axis.log |= prefers_log && std::ranges::all_of(list, GrowsByFactors);
  if (list[0]->id.parameter.is_duration) {
    axis.title += " (seconds)";
  } else if (are_binary && std::ranges::max(sizes) > 64) {
    axis.notation = plot::Notation::kBytes;
  } else if (are_whole) {
    axis.notation = plot::Notation::kWhole;
  }
  return axis;
}

plot::Axis CostAxis(const SeriesList& list) {
  std::vector<double> costs;
  for (const Series* series : list) {
    for (const Point& point : series->points) costs.push_back(point.y);
    for (const Forecast& forecast : series->forecasts) costs.push_back(forecast.prediction.value);
  }
  plot::Axis axis = {.log = SpansWidely(costs)};
  if (CountsBytes(list[0]->id.unit)) axis.notation = plot::Notation::kBytes;
  if (!axis.log) axis.includes = {0};
  return axis;
}

// The length of the folders that all files' labels start with.
size_t SharedFolders(const Report& report) {
  std::string_view shared = report.series[0].id.file;
  for (const Series& series : report.series) {
    while (!series.id.file.starts_with(shared)) shared.remove_suffix(1);
  }
  return shared.rfind('/') + 1;
}

// The name, with the file and the keys that tell it from the others.
std::string LabelOf(const Series& series, const Report& report, size_t shared_folders) {
  std::vector<std::string_view> marks;
  if (report.has_several_files) marks.push_back(series.id.file.substr(shared_folders));
  for (const auto& [key, value] : series.id.keys) {
    if (!value.empty()) marks.push_back(value);
  }
  return marks.empty() ? series.id.name : Concat(series.id.name, " (", Join(marks, ", "), ')');
}

// From the least to the greatest size that was fitted or asked for.
std::vector<plot::Point> CurveOf(const Series& series, const Model& model, bool is_log) {
  plot::Extent sizes;
  for (const Point& point : series.points) {
    if (point.modelled) sizes.Include(point.n);
  }
  for (const Forecast& forecast : series.forecasts) sizes.Include(forecast.n);
  std::vector<plot::Point> curve;
  for (int step = 0; step <= kCurveSteps; ++step) {
    const double part = static_cast<double>(step) / kCurveSteps;
    const double n = is_log ? sizes.low * std::pow(sizes.high / sizes.low, part)
                            : std::lerp(sizes.low, sizes.high, part);
    curve.push_back({SecondsIfDuration(series, n), model.ValueAt(n)});
  }
  return curve;
}

void DrawSamples(const Series& series, const std::string& label, plot::Ink ink,
                 plot::Panel& panel) {
  plot::Band band = {.ink = ink};
  plot::Dots dots = {.ink = ink};
  for (const Point& point : series.points) {
    const double x = SecondsIfDuration(series, point.n);
    const Statistics& statistics = point.statistics;
    band.ranges.push_back({x, statistics.min, statistics.max});
    dots.points.push_back({x, point.y});
    dots.tooltips.push_back(Concat(label, " at ", FormatPlain(x), ": ", Figure(point.y), ' ',
                                   series.id.unit, ", ", Counted(statistics.samples, "sample")));
  }
  dots.small = series.points.size() > 40;
  panel.lines.push_back({.ink = ink, .points = dots.points, .tooltip = label});
  panel.bands.push_back(std::move(band));
  panel.dots.push_back(std::move(dots));
}

void DrawModel(const Series& series, const Model& model, plot::Ink ink, plot::Panel& panel) {
  panel.lines.push_back(
      {ink, CurveOf(series, model, panel.x.log), plot::Stroke::kDashed, FormulaOf(model)});
  for (const Forecast& forecast : series.forecasts) {
    const Prediction& prediction = forecast.prediction;
    const double x = SecondsIfDuration(series, forecast.n);
    const std::string tooltip =
        Concat("predicted at ", forecast.target, ": ", PredictionText(prediction));
    panel.bars.push_back({ink, {{x, prediction.low, prediction.high}}});
    panel.dots.push_back({ink, {{x, prediction.value}}, {tooltip}, /*small=*/true});
  }
}

plot::Panel DrawPanel(const SeriesList& list, const Report& report, size_t shared_folders) {
  const SeriesId& first = list[0]->id;
  plot::Panel panel = {.title = Concat(first.unit, " (", report.options->statistic->name),
                       .y = CostAxis(list),
                       .height = 300};
  panel.title += first.direction == Direction::kHigher ? "; higher is better)" : ")";
  panel.x = SizeAxis(list, panel.y.log);
  std::vector<std::string> captions;
  bool has_model = false;
  for (size_t i = 0; i < list.size(); ++i) {
    const Series& series = *list[i];
    const plot::Ink ink = plot::SeriesInk(i);
    std::string caption = LabelOf(series, report, shared_folders);
    if (panel.y.log && std::ranges::max(series.points, {}, &Point::y).y <= 0) {
      caption += ": never above 0, so not drawn";
    } else {
      DrawSamples(series, caption, ink, panel);
      if (series.selection) DrawModel(series, series.selection->best, ink, panel);
      has_model |= series.selection.has_value();
      if (series.state != Series::State::kHigherIsBetter) Append(caption, ": ", ClassText(series));
    }
    panel.legend.push_back({ink, plot::Swatch::kLine, caption});
    captions.push_back(std::move(caption));
  }
  panel.description = Join(captions, "; ");
  panel.legend.push_back({plot::Ink::kMuted, plot::Swatch::kBand, "min to max"});
  if (has_model) panel.legend.push_back({plot::Ink::kMuted, plot::Swatch::kDashed, "model"});
  return panel;
}

}  // namespace

std::string DrawPlot(const Report& report) {
  std::vector<plot::Panel> panels;
  const size_t shared_folders = SharedFolders(report);
  for (const SeriesList& list : PanelsOf(report)) {
    panels.push_back(DrawPanel(list, report, shared_folders));
  }
  return plot::SvgDocument("Growth with size", panels);
}

}  // namespace benchsieve::fit
