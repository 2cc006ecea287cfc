// Draws plots as SVG. Describe panels in the values' own units, and the axes fit themselves.
//
//   plot::Panel panel{.title = "sec/op", .x = {.title = "n", .log = true}};
//   panel.lines.push_back({.ink = plot::SeriesInk(0), .points = {{1, 2e-6}, {100, 9e-6}}});
//   panel.legend.push_back({plot::SeriesInk(0), plot::Swatch::kLine, "Sort"});
//   file.Write(plot::SvgDocument("Sort", {&panel, 1}));  // Or plot::InlineSvg(panel), in a page.
//
// All texts are plain, and are escaped here. A point that is not finite, or has no place on a log
// axis, is left out and breaks its line or band. Points that fall on one pixel are written once,
// so the size of a line or of dots without tooltips or readings is bounded.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "plot/axis.h"

namespace benchsieve::plot {

// Colours, after Okabe and Ito's palette for colour-blind readers, in a light and a dark theme.
enum class Ink : uint8_t {
  kPlain,    // As text.
  kMuted,    // Grey.
  kWorse,    // Vermilion.
  kBetter,   // Blue.
  kWarning,  // Amber.
  kFirstSeries,
};

// Seven colours to tell series apart, and then the same again.
Ink SeriesInk(size_t index);

// The CSS class that sets `color` to the ink, in a plot or in the page around it.
std::string_view ClassOf(Ink ink);

struct Point {
  double x = 0;
  double y = 0;
};

// From `low` to `high` on one axis, `at` a value of the other. An infinite end reaches the edge.
struct Range {
  double at = 0;
  double low = 0;
  double high = 0;
};

enum class Stroke : uint8_t { kSolid, kDashed, kFaint };

struct Line {
  Ink ink = Ink::kPlain;
  std::vector<Point> points;
  Stroke stroke = Stroke::kSolid;
  std::string tooltip;
};

// What a page says of a dot that is pointed at.
struct Reading {
  size_t index = 0;  // Which sample, commit or node the dot is.
  std::string text;  // `696.8µ`. REQUIRES: it has no `|` and no `=`.
};

struct Dots {
  Ink ink = Ink::kPlain;
  std::vector<Point> points;
  std::vector<std::string> tooltips;  // None, or one for each point.
  bool small = false;                 // For hundreds.
  std::vector<Reading> readings;      // None, or one for each point.
  std::string sample_of;              // If the dots are the samples of a side, its name.
};

// A pale area through ranges of y.
struct Band {
  Ink ink = Ink::kPlain;
  std::vector<Range> ranges;
  std::string tooltip;
};

// A stroke for each range of y, or of x if `horizontal`.
struct Bars {
  Ink ink = Ink::kPlain;
  std::vector<Range> ranges;
  bool horizontal = false;
};

// A vertical rule with a label above the panel. A label that finds no room is only a tooltip.
struct Marker {
  Ink ink = Ink::kPlain;
  double x = 0;
  std::string label;
  std::string tooltip;
};

// A category of the x axis that matters, such as the commit of a step.
struct Callout {
  Ink ink = Ink::kPlain;
  size_t category = 0;
};

enum class Swatch : uint8_t { kLine, kDashed, kDot, kBand };

struct LegendEntry {
  Ink ink = Ink::kPlain;
  Swatch swatch = Swatch::kLine;
  std::string label;
};

struct Panel {
  std::string title;
  Axis x, y;
  int height = 200;  // Of the area within the axes, in pixels.
  // Drawn in this order.
  std::vector<Band> bands;
  std::vector<Marker> markers;
  std::vector<Line> lines;
  std::vector<Bars> bars;
  std::vector<Dots> dots;
  std::vector<LegendEntry> legend;
  std::string description;  // For screen readers.
  // If there are any, the x axis names just these and its ends, since a label that merely happens
  // to stand near a mark would be taken for the mark's. Earlier ones get the room first.
  std::vector<Callout> callouts;
};

// A whole SVG file, with the panels one below another. It follows the viewer's theme.
std::string SvgDocument(std::string_view title, std::span<const Panel> panels, int width = 760);

// HTML for a page that has plot.css, as every HtmlPage does. The plot takes the width of its parent
// while its text keeps its size. Labels are thinned where the parent, which must be a CSS size
// container, is narrow. With a hidden y axis it has no margins.
std::string InlineSvg(const Panel& panel);

// A legend alone, to serve many plots of a page.
std::string InlineLegend(std::span<const LegendEntry> legend);

}  // namespace benchsieve::plot
