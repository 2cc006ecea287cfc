// The samples of one benchmark in a page: each side's values in the order they were taken, side by
// side on one scale.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "plot/plot.h"
#include "render/page/html_page.h"

namespace benchsieve {

struct PlottedSide {
  std::string label;
  plot::Ink ink = plot::Ink::kMuted;
  std::span<const double> values;  // Empty for a side that lacks the benchmark.
  double center = 0;
  std::optional<plot::Extent> interval;  // Of the centre.
};

// Gives the card its chart, and a note if that does not show every value. If all values are the
// same, there is nothing to draw.
void AddSamplePlot(std::span<const PlottedSide> sides, std::string_view unit, Card& card);

// HTML that says how to read these charts. `band` says what PlottedSide::interval is, if given.
std::string SamplePlotLegend(std::string_view band);

}  // namespace benchsieve
