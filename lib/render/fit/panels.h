// Declares the kinds of panel in the plot of `fit`, and the marks that they share.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "fit/report.h"
#include "plot/plot.h"

namespace benchsieve::fit {

// A series as a panel shows it.
struct Trace {
  const Series* series = nullptr;
  std::string label;
  plot::Ink ink = plot::Ink::kPlain;
};

// Each of these takes one trace or more, all of one unit.

// The values against the size, with the models and the peak.
plot::Panel GrowthPanel(std::span<const Trace> traces, const Options& options);
// The speed-ups on log axes, beside the ideal line and the study's law.
plot::Panel SpeedupPanel(std::span<const Trace> traces, const Study& study);
// The efficiencies, with lines at 100% and at the limit.
plot::Panel EfficiencyPanel(std::span<const Trace> traces, const Study& study,
                            std::optional<double> limit);

// Gives the place in a panel of a value that was measured at n. It is not finite if there is none.
using Placing = std::function<plot::Point(double n, double value)>;

// Draws a line through the points, a band from their least samples to their greatest, and a speck
// for each sample. `describe` words a point for its tooltip.
void DrawSamples(const Trace& trace, const Placing& place,
                 const std::function<std::string(const Point&)>& describe, plot::Panel& panel);

// Explains the band and the specks, if any trace has them.
void AddSampleLegend(std::span<const Trace> traces, plot::Panel& panel);

// Sizes from end to end of `sizes`, close enough for a smooth curve.
std::vector<double> CurveSizes(plot::Extent sizes, bool is_log);

// The title of an axis of the traces' parameters.
std::string ParameterTitle(std::span<const Trace> traces);

bool IsPowerOfTwo(double n);

}  // namespace benchsieve::fit
