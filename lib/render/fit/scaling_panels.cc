// Draws the speed-up and the efficiency of a scaling study, over the same axis of counts.

#include <algorithm>
#include <cmath>
#include <limits>
#include <set>
#include <vector>

#include "plot/plot.h"
#include "render/fit/panels.h"
#include "render/fit/words.h"
#include "text/number/format.h"
#include "text/strings.h"

namespace benchsieve::fit {
namespace {

// Picks the figure that a panel shows.
using GainFigure = double (*)(const Gain&);

constexpr double kNoPlace = std::numeric_limits<double>::quiet_NaN();

// Those that were measured, and those of `--at`.
plot::Extent CountsOf(std::span<const Trace> traces) {
  plot::Extent counts;
  for (const Trace& trace : traces) {
    for (const Point& point : trace.series->points) {
      if (point.gain) counts.Include(point.n);
    }
    for (const ScalingForecast& forecast : trace.series->scaling_forecasts) {
      counts.Include(forecast.n);
    }
  }
  return counts;
}

plot::Axis CountAxis(std::span<const Trace> traces) {
  const plot::Extent counts = CountsOf(traces);
  const auto doubles = [](const Trace& trace) {
    return std::ranges::all_of(trace.series->points, [](const Point& point) {
      return !point.gain || IsPowerOfTwo(point.n);
    });
  };
  // A narrow axis has evenly spaced ticks, which must not fall between whole counts.
  const bool is_binary = counts.high >= 8 * counts.low && std::ranges::all_of(traces, doubles);
  return {.title = ParameterTitle(traces),
          .notation = is_binary ? plot::Notation::kFactor : plot::Notation::kWhole,
          .log = true,
          .includes = {counts.low, counts.high}};
}

void DrawLaw(const Trace& trace, const Scaling& scaling, const Placing& place, plot::Panel& panel) {
  // With a negative fraction the law can run off to infinity, and would flatten all else.
  constexpr double kMostExcess = 2;
  double best = 1;
  for (const Point& point : trace.series->points) {
    if (point.gain) best = std::max(best, point.gain->efficiency);
  }
  const auto place_of_law = [&](double n) {
    const std::optional<double> value = scaling.ValueAt(n);
    const bool is_shown = value && scaling.GainOf({n, *value}).efficiency <= kMostExcess * best;
    return is_shown ? place(n, *value) : plot::Point{n, kNoPlace};
  };
  plot::Line law = {
      .ink = trace.ink, .stroke = plot::Stroke::kDashed, .tooltip = SerialText(*trace.series)};
  for (const double n : CurveSizes(CountsOf({&trace, 1}), /*is_log=*/true)) {
    law.points.push_back(place_of_law(n));
  }
  panel.lines.push_back(std::move(law));
  for (const ScalingForecast& forecast : trace.series->scaling_forecasts) {
    if (!forecast.gain) continue;
    const std::string tooltip =
        Concat("predicted at ", FormatPlain(forecast.n), ": ", GainText(*forecast.gain));
    panel.dots.push_back({trace.ink, {place_of_law(forecast.n)}, {tooltip}, /*small=*/true});
  }
}

void DrawGains(const Trace& trace, GainFigure figure, plot::Panel& panel) {
  if (!trace.series->scaling) return;
  const Scaling& scaling = *trace.series->scaling;
  const Placing place = [&](double n, double value) {
    const bool has_gain = n >= 1 && value > 0 && std::isfinite(value);
    return plot::Point{n, has_gain ? figure(scaling.GainOf({n, value})) : kNoPlace};
  };
  DrawLaw(trace, scaling, place, panel);
  DrawSamples(
      trace, place, [](const Point& point) { return GainText(point.gain.value_or(Gain())); },
      panel);
}

void AddIdealAndLawLegend(const Study& study, plot::Panel& panel) {
  panel.legend.push_back({plot::Ink::kMuted, plot::Swatch::kLine, "ideal"});
  panel.legend.push_back({plot::Ink::kMuted, plot::Swatch::kDashed, std::string(study.law)});
}

}  // namespace

plot::Panel SpeedupPanel(std::span<const Trace> traces, const Study& study) {
  plot::Panel panel = {
      .title = Concat(study.grows_problem ? "Scaled speed-up (" : "Speed-up (", study.name,
                      " scaling, from ", traces[0].series->id.unit, ')'),
      .x = CountAxis(traces),
      .y = {.notation = plot::Notation::kFactor, .log = true},
      .height = 280};
  std::set<double> bases;
  for (const Trace& trace : traces) {
    if (trace.series->scaling) bases.insert(trace.series->scaling->base());
  }
  const double last = CountsOf(traces).high;
  for (const double base : bases) {
    panel.lines.push_back({plot::Ink::kPlain,
                           {{base, 1}, {last, last / base}},
                           plot::Stroke::kFaint,
                           "ideal, from " + FormatPlain(base)});
  }
  std::vector<std::string> captions;
  for (const Trace& trace : traces) {
    DrawGains(
        trace, [](const Gain& gain) { return gain.speedup; }, panel);
    captions.push_back(Concat(trace.label, ": ", SerialText(*trace.series)));
    panel.legend.push_back({trace.ink, plot::Swatch::kLine, captions.back()});
  }
  panel.description = Join(captions, "; ");
  AddIdealAndLawLegend(study, panel);
  AddSampleLegend(traces, panel);
  return panel;
}

plot::Panel EfficiencyPanel(std::span<const Trace> traces, const Study& study,
                            std::optional<double> limit) {
  plot::Panel panel = {.title = "Efficiency (%)",
                       .x = CountAxis(traces),
                       .y = {.notation = plot::Notation::kFactor, .includes = {0, 100}},
                       .description = Concat("The efficiency of ", study.name, " scaling")};
  const plot::Extent counts = CountsOf(traces);
  const auto level = [&](double percent) {
    return std::vector<plot::Point>{{counts.low, percent}, {counts.high, percent}};
  };
  panel.lines.push_back({plot::Ink::kPlain, level(100), plot::Stroke::kFaint, "ideal"});
  AddIdealAndLawLegend(study, panel);
  if (limit) {
    const std::string label = absl::StrFormat("limit, %g%%", 100 * *limit);
    panel.lines.push_back({plot::Ink::kWorse, level(100 * *limit), plot::Stroke::kSolid, label});
    panel.legend.push_back({plot::Ink::kWorse, plot::Swatch::kLine, label});
  }
  for (const Trace& trace : traces) {
    DrawGains(
        trace, [](const Gain& gain) { return 100 * gain.efficiency; }, panel);
  }
  return panel;
}

}  // namespace benchsieve::fit
