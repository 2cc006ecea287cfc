#include "render/fit/panels.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "render/fit/words.h"
#include "text/number/format.h"
#include "text/strings.h"

namespace benchsieve::fit {

void DrawSamples(const Trace& trace, const Placing& place,
                 const std::function<std::string(const Point&)>& describe, plot::Panel& panel) {
  plot::Band band = {.ink = trace.ink};
  plot::Dots specks = {.ink = trace.ink, .small = true};
  plot::Dots dots = {.ink = trace.ink, .small = trace.series->points.size() > 40};
  for (const Point& point : trace.series->points) {
    const plot::Point spot = place(point.n, point.y);
    if (!std::isfinite(spot.y)) continue;
    // A greater cost is a smaller speed-up, so either end may be the lower.
    const double of_min = place(point.n, point.statistics.min).y;
    const double of_max = place(point.n, point.statistics.max).y;
    band.ranges.push_back({spot.x, std::min(of_min, of_max), std::max(of_min, of_max)});
    for (const double sample : point.samples) {
      if (sample != point.y) specks.points.push_back(place(point.n, sample));
    }
    dots.points.push_back(spot);
    dots.tooltips.push_back(Concat(trace.label, " at ", FormatPlain(spot.x), ": ", describe(point),
                                   ", ", Counted(point.statistics.samples, "sample")));
  }
  panel.lines.push_back({.ink = trace.ink, .points = dots.points, .tooltip = trace.label});
  panel.bands.push_back(std::move(band));
  panel.dots.push_back(std::move(specks));
  panel.dots.push_back(std::move(dots));
}

void AddSampleLegend(std::span<const Trace> traces, plot::Panel& panel) {
  const auto has_spread = [](const Trace& trace) {
    return std::ranges::any_of(trace.series->points, [](const Point& point) {
      return point.statistics.min < point.statistics.max;
    });
  };
  if (std::ranges::none_of(traces, has_spread)) return;
  panel.legend.push_back({plot::Ink::kMuted, plot::Swatch::kDot, "samples"});
  panel.legend.push_back({plot::Ink::kMuted, plot::Swatch::kBand, "min to max"});
}

std::vector<double> CurveSizes(plot::Extent sizes, bool is_log) {
  constexpr int kSteps = 64;
  std::vector<double> steps;
  for (int step = 0; step <= kSteps; ++step) {
    const double part = static_cast<double>(step) / kSteps;
    steps.push_back(is_log ? sizes.low * std::pow(sizes.high / sizes.low, part)
                           : std::lerp(sizes.low, sizes.high, part));
  }
  return steps;
}

std::string ParameterTitle(std::span<const Trace> traces) {
  std::vector<std::string> names;
  for (const Trace& trace : traces) {
    std::string name = ParameterText(trace.series->id.parameter);
    if (std::ranges::count(names, name) == 0) names.push_back(std::move(name));
  }
  return Join(names, ", ");
}

bool IsPowerOfTwo(double n) {
  int exponent = 0;
  return n >= 1 && std::frexp(n, &exponent) == 0.5;
}

}  // namespace benchsieve::fit
