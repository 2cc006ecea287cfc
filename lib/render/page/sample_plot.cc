#include "render/page/sample_plot.h"

#include <algorithm>
#include <functional>
#include <numeric>
#include <random>
#include <vector>

#include "render/common/scale.h"
#include "text/strings.h"

namespace benchsieve {
namespace {

constexpr size_t kMostDotsInSide = 250;
constexpr size_t kMostLargeDots = 40;  // The page's script draws a line through large dots.
constexpr double kHalfSideWidth = 0.44;
// Past this ratio of the greatest value to the least, a linear axis would flatten the rest.
constexpr double kMostLinearSpread = 10;

// Cuts the values into stretches of equal length. A dot drawn by lot from each shows where most
// values lie, with no beat against a periodic pattern, and the band leaves out no outlier.
// Returns the indexes that were drawn.
std::vector<size_t> ThinOut(std::span<const double> values, plot::Band& band,
                            const std::function<double(size_t)>& x_of) {
  std::vector<size_t> drawn;
  std::minstd_rand lots;
  for (size_t i = 0; i < kMostDotsInSide; ++i) {
    const size_t begin = i * values.size() / kMostDotsInSide;
    const size_t size = (i + 1) * values.size() / kMostDotsInSide - begin;
    drawn.push_back(begin + lots() % size);
    const auto [low, high] = std::ranges::minmax(values.subspan(begin, size));
    band.ranges.push_back({x_of(begin + size / 2), low, high});
  }
  return drawn;
}

void DrawSide(const PlottedSide& side, std::string_view unit, double middle, plot::Panel& panel) {
  const size_t count = side.values.size();
  const double left = middle - kHalfSideWidth, right = middle + kHalfSideWidth;
  const auto x_of = [&](size_t i) {
    return left + (right - left) * (static_cast<double>(i) + 0.5) / static_cast<double>(count);
  };
  plot::Dots dots{.ink = side.ink, .small = count > kMostLargeDots, .sample_of = side.label};
  plot::Band band{.ink = side.ink};
  std::vector<size_t> drawn;
  if (count > kMostDotsInSide) {
    drawn = ThinOut(side.values, band, x_of);
    // A lone outlier makes a spike too narrow to see without an outline.
    for (const auto edge : {&plot::Range::low, &plot::Range::high}) {
      plot::Line& line = panel.lines.emplace_back(plot::Line{side.ink, {}, plot::Stroke::kFaint});
      for (const plot::Range& range : band.ranges) line.points.push_back({range.at, range.*edge});
    }
  } else {
    drawn.resize(count);
    std::iota(drawn.begin(), drawn.end(), 0);
    if (const auto& interval = side.interval) {
      band.ranges = {{left, interval->low, interval->high}, {right, interval->low, interval->high}};
    }
  }
  for (const size_t i : drawn) {
    dots.points.push_back({x_of(i), side.values[i]});
    dots.readings.push_back({i, FormatScaled(side.values[i], unit, {})});
  }
  panel.lines.push_back(
      {side.ink, {{left, side.center}, {right, side.center}}, plot::Stroke::kDashed});
  panel.bands.push_back(std::move(band));
  panel.dots.push_back(std::move(dots));
}

}  // namespace

void AddSamplePlot(std::span<const PlottedSide> sides, std::string_view unit, Card& card) {
  plot::Extent extent;
  bool varies = false, thinned = false;
  for (const PlottedSide& side : sides) {
    for (const double value : side.values) {
      extent.Include(value);
      varies |= value != side.values.front();
    }
    thinned |= side.values.size() > kMostDotsInSide;
  }
  if (extent.low >= extent.high) return;
  plot::Panel panel{
      .y = {.title = std::string(unit),
            .notation = NotationFor(unit),
            .log = varies && extent.low > 0 && extent.high > kMostLinearSpread * extent.low},
      .height = 104,
      .description = "Samples in order"};
  // With no noise to look at, only the size of the step matters.
  if (!varies) panel.y.includes = {0};
  if (panel.y.log) card.notes.emplace_back("the scale is logarithmic");
  for (size_t i = 0; i < sides.size(); ++i) {
    panel.x.labels.push_back(sides[i].label);
    if (!sides[i].values.empty()) DrawSide(sides[i], unit, static_cast<double>(i), panel);
  }
  card.chart = plot::InlineSvg(panel);
  if (thinned) {
    card.notes.push_back(Concat("thinned to ", std::to_string(kMostDotsInSide),
                                " samples a side, drawn by lot; the band spans all samples"));
  }
}

std::string SamplePlotLegend(std::string_view band) {
  std::vector<plot::LegendEntry> legend = {
      {plot::Ink::kMuted, plot::Swatch::kDot, "samples, in the order taken"},
      {plot::Ink::kMuted, plot::Swatch::kDashed, "median"}};
  if (!band.empty()) legend.push_back({plot::Ink::kMuted, plot::Swatch::kBand, std::string(band)});
  return plot::InlineLegend(legend);
}

}  // namespace benchsieve
