// Draws values against the size, with their models.

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include "plot/plot.h"
#include "render/common/scale.h"
#include "render/fit/panels.h"
#include "render/fit/words.h"
#include "text/number/format.h"
#include "text/strings.h"

namespace benchsieve::fit {
namespace {

constexpr double kLogSpan = 100;

double SecondsIfDuration(const Series& series, double n) {
  return series.id.parameter.is_duration ? n / 1e9 : n;
}

bool SpansWidely(std::vector<double> values) {
  std::erase_if(values, [](double value) { return value <= 0 || !std::isfinite(value); });
  return !values.empty() && std::ranges::max(values) > kLogSpan * std::ranges::min(values);
}

// True if the sizes are spaced more like 1, 2, 4, 8 than like 1, 2, 3, 4.
bool GrowsByFactors(const Trace& trace) {
  const std::vector<Point>& points = trace.series->points;
  if (points.size() < 3 || points[0].n <= 0) return false;
  const double middle = std::sqrt(points[(points.size() - 1) / 2].n * points[points.size() / 2].n);
  const double by_factors = std::sqrt(points[0].n * points.back().n);
  return middle < std::midpoint(by_factors, std::midpoint(points[0].n, points.back().n));
}

plot::Axis SizeAxis(std::span<const Trace> traces, bool cost_is_log) {
  std::vector<double> sizes;
  bool are_whole = true;
  bool are_binary = true;
  for (const Trace& trace : traces) {
    for (const Point& point : trace.series->points) {
      sizes.push_back(point.n);
      are_whole = are_whole && point.n == std::round(point.n);
      are_binary = are_binary && IsPowerOfTwo(point.n);
    }
    for (const Forecast& forecast : trace.series->forecasts) sizes.push_back(forecast.n);
  }
  plot::Axis axis = {.title = ParameterTitle(traces), .log = SpansWidely(sizes)};
  // Under a log axis of costs, a plain axis of sizes would make n^3 look as if it levelled off.
  // A rate's panel does the same, to line up with that of its cost.
  const bool prefers_log = cost_is_log || traces[0].series->id.direction == Direction::kHigher;
  axis.log |= prefers_log && std::ranges::all_of(traces, GrowsByFactors);
  if (traces[0].series->id.parameter.is_duration) {
    axis.title += " (seconds)";
  } else if (are_binary && std::ranges::max(sizes) > 64) {
    axis.notation = plot::Notation::kBytes;
  } else if (are_whole) {
    axis.notation = plot::Notation::kWhole;
  }
  return axis;
}

plot::Axis CostAxis(std::span<const Trace> traces) {
  std::vector<double> costs;
  for (const Trace& trace : traces) {
    for (const Point& point : trace.series->points) costs.push_back(point.y);
    for (const Forecast& forecast : trace.series->forecasts)
      costs.push_back(forecast.prediction.value);
  }
  plot::Axis axis = {.log = SpansWidely(costs)};
  if (CountsBytes(traces[0].series->id.unit)) axis.notation = plot::Notation::kBytes;
  if (!axis.log) axis.includes = {0};
  return axis;
}

// From the least to the greatest size that was fitted or asked for.
std::vector<plot::Point> CurveOf(const Series& series, const Model& model, bool is_log) {
  plot::Extent sizes;
  for (const Point& point : series.points) {
    if (point.modelled) sizes.Include(point.n);
  }
  for (const Forecast& forecast : series.forecasts) sizes.Include(forecast.n);
  std::vector<plot::Point> curve;
  for (const double n : CurveSizes(sizes, is_log)) {
    curve.push_back({SecondsIfDuration(series, n), model.ValueAt(n)});
  }
  return curve;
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

void DrawValues(const Trace& trace, plot::Panel& panel) {
  const Series& series = *trace.series;
  const auto place = [&](double n, double value) {
    return plot::Point{SecondsIfDuration(series, n), value};
  };
  const auto describe = [&](const Point& point) {
    return Concat(
        Figure(point.y), ' ', series.id.unit,
        point.peak_share ? Concat(", ", ShareText(*point.peak_share), " of the peak") : "");
  };
  DrawSamples(trace, place, describe, panel);
}

void DrawStatistic(const Trace& trace, const Statistic& statistic, plot::Ink ink,
                   plot::Panel& panel) {
  plot::Line line = {.ink = ink, .tooltip = Concat(trace.label, ", ", statistic.name)};
  for (const Point& point : trace.series->points) {
    line.points.push_back(
        {SecondsIfDuration(*trace.series, point.n), point.statistics.*statistic.member});
  }
  panel.legend.push_back({ink, plot::Swatch::kLine, line.tooltip});
  panel.lines.push_back(std::move(line));
}

void DrawPeak(std::span<const Trace> traces, double peak, plot::Panel& panel) {
  plot::Extent sizes;
  for (const Trace& trace : traces) {
    for (const Point& point : trace.series->points) {
      if (point.n > 0 || !panel.x.log) sizes.Include(SecondsIfDuration(*trace.series, point.n));
    }
  }
  const std::string label = "peak, " + FormatScaled(peak, traces[0].series->id.unit, Style());
  panel.lines.push_back(
      {plot::Ink::kPlain, {{sizes.low, peak}, {sizes.high, peak}}, plot::Stroke::kDashed, label});
  panel.legend.push_back({plot::Ink::kPlain, plot::Swatch::kDashed, label});
}

}  // namespace

plot::Panel GrowthPanel(std::span<const Trace> traces, const Options& options) {
  const Series& first = *traces[0].series;
  plot::Panel panel = {.title = Concat(first.id.unit, " (", options.statistics.front()->name),
                       .y = CostAxis(traces),
                       .height = 300};
  panel.title += first.id.direction == Direction::kHigher ? "; higher is better)" : ")";
  panel.x = SizeAxis(traces, panel.y.log);
  std::vector<std::string> captions;
  bool has_model = false;
  size_t inks = traces.size();
  for (const Trace& trace : traces) {
    const Series& series = *trace.series;
    std::string& caption = captions.emplace_back(trace.label);
    if (panel.y.log && std::ranges::max_element(series.points, {}, &Point::y)->y <= 0) {
      caption += ": never above 0, so not drawn";
      panel.legend.push_back({trace.ink, plot::Swatch::kLine, caption});
      continue;
    }
    DrawValues(trace, panel);
    if (series.selection) DrawModel(series, series.selection->best, trace.ink, panel);
    has_model |= series.selection.has_value();
    if (options.study == nullptr && series.state != Series::State::kHigherIsBetter) {
      Append(caption, ": ", ClassText(series));
    }
    panel.legend.push_back({trace.ink, plot::Swatch::kLine, caption});
    for (const Statistic* statistic : std::span(options.statistics).subspan(1)) {
      DrawStatistic(trace, *statistic, plot::SeriesInk(inks++), panel);
    }
  }
  panel.description = Join(captions, "; ");
  AddSampleLegend(traces, panel);
  if (has_model) panel.legend.push_back({plot::Ink::kMuted, plot::Swatch::kDashed, "model"});
  if (first.peak) DrawPeak(traces, *first.peak, panel);
  return panel;
}

}  // namespace benchsieve::fit
