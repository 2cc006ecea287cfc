#include "plot/marks.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>
#include <vector>

#include "text/escape/markup.h"
#include "text/strings.h"

namespace benchsieve::plot {
namespace {

constexpr double kEdge = std::numeric_limits<double>::infinity();

using Spot = std::pair<int, int>;  // x and y in the steps of an Area: pixels, or tenths.

Spot SpotOf(const Area& area, double x, double y) {
  const int steps = area.tenths ? 10 : 1;
  return {static_cast<int>(std::lround(area.x.Position(x) * area.width * steps)),
          static_cast<int>(std::lround((1 - area.y.Position(y)) * area.height * steps))};
}

// Path data in relative coordinates, which are the shorter.
class Path {
 public:
  explicit Path(const Area& area) : tenths_(area.tenths) {}

  void Move(Spot to) { Step('m', to); }
  void Draw(Spot to) { Step('l', to); }
  // A stroke of no length, which its round caps make a dot however the area is stretched.
  void Dot(Spot at) {
    Move(at);
    data_ += "h0";
    command_ = 'h';
  }
  void Stroke(Spot from, Spot to) {
    Move(from);
    Draw(to);
  }

  std::string Element(std::string_view kind, Ink ink, std::string_view tooltip = "",
                      std::string_view attributes = "") const {
    if (data_.empty()) return "";
    return Concat("<path class=\"", kind, ' ', ClassOf(ink), "\" d=\"", data_, '"', attributes,
                  tooltip.empty() ? "/>" : Concat('>', Tooltip(tooltip), "</path>"));
  }

 private:
  void Step(char command, Spot to) {
    // In SVG, further coordinates after a move or a line draw lines, and need no command letter.
    if (command == 'm' || command_ == 'h') data_ += command;
    command_ = command;
    Number(to.first - at_.first);
    Number(to.second - at_.second);
    at_ = to;
  }

  void Number(int steps) {
    if (steps < 0) {
      data_ += '-';
    } else if (IsDigit(data_.back())) {
      data_ += ' ';
    }
    steps = std::abs(steps);
    data_ += std::to_string(tenths_ ? steps / 10 : steps);
    if (tenths_ && steps % 10 != 0) Append(data_, '.', std::to_string(steps % 10));
  }

  bool tenths_;
  std::string data_;
  char command_ = 0;
  Spot at_ = {0, 0};
};

bool HasPoint(const Panel& panel, const Point& point) {
  return HasPlace(panel.x, point.x) && HasPlace(panel.y, point.y);
}

bool HasRange(const Axis& across, const Range& range) {
  return HasPlace(across, range.at) && !std::isnan(range.low) && !std::isnan(range.high);
}

// Draws through `spots`. Of those in a row that share a column, the ends and extremes suffice.
void Trace(Path& path, std::span<const Spot> spots) {
  if (spots.empty()) return;
  Spot last = spots.front();
  path.Move(last);
  if (spots.size() == 1) path.Draw(last);
  for (auto begin = spots.begin(); begin != spots.end();) {
    const int column = begin->first;
    const auto end = std::find_if(begin, spots.end(), [=](Spot s) { return s.first != column; });
    const auto extremes = std::minmax_element(begin, end);
    for (const Spot& spot : {*begin, *extremes.first, *extremes.second, *(end - 1)}) {
      if (spot != last) path.Draw(last = spot);
    }
    begin = end;
  }
}

std::string Draw(const Line& line, const Panel& panel, const Area& area) {
  Path path(area);
  std::vector<Spot> spots;
  for (const Point& point : line.points) {
    if (HasPoint(panel, point)) {
      spots.push_back(SpotOf(area, point.x, point.y));
    } else {
      Trace(path, std::exchange(spots, {}));
    }
  }
  Trace(path, spots);
  constexpr std::string_view kKinds[] = {"line", "dash", "faint"};
  return path.Element(kKinds[static_cast<size_t>(line.stroke)], line.ink, line.tooltip);
}

std::string Draw(const Band& band, const Panel& panel, const Area& area) {
  Path path(area);
  const auto has_place = [&](const Range& range) { return HasRange(panel.x, range); };
  for (auto begin = band.ranges.begin(), stop = band.ranges.end();
       (begin = std::find_if(begin, stop, has_place)) != stop;) {
    const auto end = std::find_if_not(begin, stop, has_place);
    std::vector<Spot> outline;
    for (auto range = begin; range != end; ++range) {
      outline.push_back(SpotOf(area, range->at, range->high));
    }
    for (auto range = end; range != begin;) {
      --range;
      outline.push_back(SpotOf(area, range->at, range->low));
    }
    Trace(path, outline);
    begin = end;
  }
  return path.Element("band", band.ink, band.tooltip);
}

std::string Draw(const Bars& bars, const Panel& panel, const Area& area) {
  std::vector<std::pair<Spot, Spot>> strokes;
  for (const Range& range : bars.ranges) {
    if (!HasRange(bars.horizontal ? panel.y : panel.x, range)) continue;
    const auto end = [&](double value) {
      return bars.horizontal ? SpotOf(area, value, range.at) : SpotOf(area, range.at, value);
    };
    strokes.emplace_back(end(range.low), end(range.high));
  }
  strokes.erase(std::unique(strokes.begin(), strokes.end()), strokes.end());
  Path path(area);
  for (const auto& [from, to] : strokes) path.Stroke(from, to);
  return path.Element("bar", bars.ink);
}

// The attributes from which a page's script reads the dots numbered in `drawn`, as in
// `data-values="1.5k|1.6k|7=1.4k"`. An index is written only where it is not the next.
std::string ReadingAttributes(const Dots& dots, std::span<const size_t> drawn) {
  if (dots.readings.empty()) return "";
  std::string values;
  size_t next = 0;
  for (const size_t i : drawn) {
    const Reading& reading = dots.readings[i];
    if (i != drawn.front()) values += '|';
    if (reading.index != next) Append(values, std::to_string(reading.index), '=');
    values += reading.text;
    next = reading.index + 1;
  }
  return Concat(
      " data-values=\"", EscapeMarkup(values), '"',
      dots.sample_of.empty() ? "" : Concat(" data-side=\"", EscapeMarkup(dots.sample_of), '"'));
}

std::string Draw(const Dots& dots, const Panel& panel, const Area& area) {
  const std::string_view kind = dots.small ? "speck" : "dot";
  std::string elements;
  std::vector<Spot> spots;
  std::vector<size_t> drawn;
  for (size_t i = 0; i < dots.points.size(); ++i) {
    if (!HasPoint(panel, dots.points[i])) continue;
    const Spot spot = SpotOf(area, dots.points[i].x, dots.points[i].y);
    if (i < dots.tooltips.size()) {
      Path one(area);
      one.Dot(spot);
      elements += one.Element(kind, dots.ink, dots.tooltips[i], ReadingAttributes(dots, {&i, 1}));
    } else {
      spots.push_back(spot);
      drawn.push_back(i);
    }
  }
  if (dots.readings.empty()) {
    std::sort(spots.begin(), spots.end());
    spots.erase(std::unique(spots.begin(), spots.end()), spots.end());
  }
  Path path(area);
  for (const Spot& spot : spots) path.Dot(spot);
  return elements + path.Element(kind, dots.ink, "", ReadingAttributes(dots, drawn));
}

std::string Draw(const Marker& marker, const Panel& panel, const Area& area) {
  if (!HasPlace(panel.x, marker.x)) return "";
  Path path(area);
  path.Stroke(SpotOf(area, marker.x, kEdge), SpotOf(area, marker.x, -kEdge));
  return path.Element("rule", marker.ink, marker.tooltip.empty() ? marker.label : marker.tooltip);
}

Ruler FitRuler(const Panel& panel, bool horizontal) {
  const Axis& axis = horizontal ? panel.x : panel.y;
  Extent extent;
  const auto include = [&](double value) {
    if (HasPlace(axis, value)) extent.Include(value);
  };
  const auto include_points = [&](const std::vector<Point>& points) {
    for (const Point& point : points) {
      if (HasPoint(panel, point)) include(horizontal ? point.x : point.y);
    }
  };
  const auto include_ranges = [&](const std::vector<Range>& ranges, bool along) {
    for (const Range& range : ranges) {
      include(along ? range.low : range.at);
      include(along ? range.high : range.at);
    }
  };
  for (const Line& line : panel.lines) include_points(line.points);
  for (const Dots& dots : panel.dots) include_points(dots.points);
  for (const Band& band : panel.bands) include_ranges(band.ranges, !horizontal);
  for (const Bars& bars : panel.bars) include_ranges(bars.ranges, bars.horizontal == horizontal);
  for (const Marker& marker : panel.markers) {
    if (horizontal) include(marker.x);
  }
  return {axis, extent};
}

}  // namespace

Area::Area(const Panel& panel, int area_width, bool with_tenths)
    : x(FitRuler(panel, /*horizontal=*/true)),
      y(FitRuler(panel, /*horizontal=*/false)),
      width(area_width),
      height(panel.height),
      tenths(with_tenths) {}

bool HasPlace(const Axis& axis, double value) {
  return std::isfinite(value) && (!axis.log || value > 0);
}

std::string Tooltip(std::string_view text) {
  return text.empty() ? "" : Concat("<title>", EscapeMarkup(text), "</title>");
}

std::string DrawMarks(const Panel& panel, const Area& area, std::span<const Tick> x_grid,
                      std::span<const Tick> y_grid) {
  Path grid(area);
  for (const Tick& tick : x_grid) {
    grid.Stroke(SpotOf(area, tick.value, kEdge), SpotOf(area, tick.value, -kEdge));
  }
  for (const Tick& tick : y_grid) {
    grid.Stroke(SpotOf(area, -kEdge, tick.value), SpotOf(area, kEdge, tick.value));
  }
  std::string svg = grid.Element("grid", Ink::kMuted);
  const auto draw = [&](const auto& marks) {
    for (const auto& mark : marks) svg += Draw(mark, panel, area);
  };
  draw(panel.bands);
  draw(panel.markers);
  draw(panel.lines);
  draw(panel.bars);
  draw(panel.dots);
  return svg;
}

}  // namespace benchsieve::plot
