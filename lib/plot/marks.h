// Draws a panel's lines, dots, bands and bars as SVG paths. Only lib/plot uses it.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "plot/axis.h"
#include "plot/plot.h"

namespace benchsieve::plot {

// The area within a panel's axes, in the coordinates of its paths. The panel must outlive it.
struct Area {
  Area(const Panel& panel, int area_width, bool with_tenths);

  Ruler x, y;
  int width, height;
  bool tenths;  // Else coordinates are whole numbers.
};

// False for a value that is left out.
bool HasPlace(const Axis& axis, double value);

// `<title>` with the text, or nothing if it is empty.
std::string Tooltip(std::string_view text);

// A `<path>` for the grid and for each mark, with the origin at the area's top left.
std::string DrawMarks(const Panel& panel, const Area& area, std::span<const Tick> x_grid,
                      std::span<const Tick> y_grid);

}  // namespace benchsieve::plot
