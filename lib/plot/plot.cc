// Lays out the text around the marks. Across, it is placed in percentages of the area's width, so
// that a page can stretch the marks and leave the letters alone.

#include "plot/plot.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "plot/marks.h"
#include "text/escape/markup.h"
#include "text/number/format.h"
#include "text/strings.h"
#include "text/unicode.h"

namespace benchsieve::plot {
namespace {

// In pixels. The margins are also the padding of `.plot.axes` in plot.css.
constexpr int kLeftMargin = 56;
constexpr int kRightMargin = 16;
constexpr int kLineHeight = 16;
constexpr int kLetterWidth = 7;  // A generous mean.
constexpr int kSwatchWidth = 22;
constexpr int kPhoneAreaWidth = 240;

constexpr int kInlineSteps = 1000;  // Across a stretched area.
constexpr size_t kLongestTickLabel = 12;
constexpr size_t kMarkerRows = 3;

constexpr std::string_view kInkClasses[] = {"plain", "muted", "worse", "better", "warning", "c1",
                                            "c2",    "c3",    "c4",    "c5",     "c6",      "c7"};

constexpr std::pair<std::string_view, std::string_view> kPlotStyles[] = {
#include "plot_styles.inc"  // Made from plot.css by cmake/embed.cmake.
};

int WidthOf(std::string_view text) {
  return static_cast<int>(CountCodePoints(text)) * kLetterWidth;
}

// Cuts the middle, since names and paths tend to differ at their ends.
std::string Shorten(std::string_view text, size_t most) {
  const size_t count = CountCodePoints(text);
  if (count <= most) return std::string(text);
  std::string kept;
  for (size_t i = 0; !text.empty(); ++i) {
    const size_t size = FirstCodePoint(text).size;
    if (i < most / 2 || i > count - (most - most / 2)) kept += text.substr(0, size);
    if (i == most / 2) kept += "…";
    text.remove_prefix(size);
  }
  return kept;
}

std::string Percent(double position) {
  return FormatShortest(std::round(position * 1000) / 10) + '%';
}

std::string Text(std::string_view classes, std::string_view x, int y, std::string_view text,
                 size_t most = kNowhere) {
  const std::string shown = Shorten(text, most);
  return Concat("<text", classes.empty() ? "" : Concat(" class=\"", classes, '"'),
                x.empty() ? "" : Concat(" x=\"", x, '"'), " y=\"", std::to_string(y), "\">",
                EscapeMarkup(shown), shown == text ? "" : Tooltip(text), "</text>");
}

std::string SwatchPath(const LegendEntry& entry, int x, int y) {
  constexpr std::pair<std::string_view, std::string_view> kShapes[] = {
      {"line", "h16"}, {"dash", "h16"}, {"dot", "m8 0h0"}, {"band", "m0-5h16v10h-16z"}};
  const auto& [kind, shape] = kShapes[static_cast<size_t>(entry.swatch)];
  return Concat("<path class=\"", kind, ' ', ClassOf(entry.ink), "\" d=\"M", std::to_string(x), ' ',
                std::to_string(y), shape, "\"/>");
}

// One panel from top to bottom, with x = 0 at the left of its area.
class PanelLayout {
 public:
  PanelLayout(const Panel& panel, int area_width, bool in_page)
      : panel_(panel),
        width_(std::max(area_width, 100)),
        in_page_(in_page),
        area_(panel, in_page ? kInlineSteps : width_, /*with_tenths=*/!in_page) {
    AddTitles();
    if (!in_page) AddLegend();
    AddMarkerLabels();
    AddArea();
  }

  const std::string& svg() const { return svg_; }
  int height() const { return y_; }

 private:
  void AddTitles() {
    const std::string left = std::to_string(8 - kLeftMargin);
    const size_t most = (width_ + kLeftMargin) / kLetterWidth;
    if (!panel_.title.empty()) svg_ += Text("head", left, (y_ += 20) - 6, panel_.title, most);
    if (!panel_.y.title.empty()) {
      svg_ += Text("", left, (y_ += kLineHeight) - 4, panel_.y.title, most);
    }
  }

  void AddLegend() {
    const size_t most = (width_ - kSwatchWidth) / kLetterWidth;
    int x = width_;
    for (const LegendEntry& entry : panel_.legend) {
      const int needed = kSwatchWidth + WidthOf(Shorten(entry.label, most));
      if (x + needed > width_) {
        x = 0;
        y_ += kLineHeight;
      }
      Append(svg_, SwatchPath(entry, x, y_ - 8),
             Text("plain", std::to_string(x + kSwatchWidth), y_ - 4, entry.label, most));
      x += needed + 10;
    }
  }

  // Each label takes the lowest row in which it touches no other, even on a phone.
  void AddMarkerLabels() {
    const double width = in_page_ ? kPhoneAreaWidth : width_;
    const size_t most = static_cast<size_t>(width) / kLetterWidth;
    struct Label {
      const Marker* marker;
      std::string_view anchor;
      Extent extent;
      size_t row = 0;
    };
    std::vector<Label> labels;
    size_t rows = 0;
    for (const Marker& marker : panel_.markers) {
      if (marker.label.empty() || !HasPlace(panel_.x, marker.x)) continue;
      const double x = area_.x.Position(marker.x) * width;
      const double size = WidthOf(Shorten(marker.label, most));
      Label label{&marker, " mid", {x - size / 2, x + size / 2}};
      if (label.extent.low < -kLeftMargin) label = {&marker, "", {x, x + size}};
      if (label.extent.high > width + kRightMargin) label = {&marker, " end", {x - size, x}};
      const auto collides = [&](const Label& other) {
        return other.row == label.row && other.extent.low < label.extent.high &&
               label.extent.low < other.extent.high;
      };
      while (std::ranges::any_of(labels, collides)) ++label.row;
      if (label.row >= kMarkerRows) continue;
      rows = std::max(rows, label.row + 1);
      labels.push_back(label);
    }
    y_ += static_cast<int>(rows) * kLineHeight;
    for (const Label& label : labels) {
      svg_ += Text(Concat(ClassOf(label.marker->ink), label.anchor),
                   Percent(area_.x.Position(label.marker->x)),
                   y_ - static_cast<int>(label.row) * kLineHeight, label.marker->label, most);
    }
  }

  // A few categories have room for long names.
  size_t LongestLabel() const {
    const size_t count = std::max<size_t>(panel_.x.labels.size(), 1);
    return std::max(kLongestTickLabel,
                    (in_page_ ? kPhoneAreaWidth : width_) / kLetterWidth / count);
  }

  // The room that a label of the x axis needs.
  int TickWidth() const {
    const Axis& axis = panel_.x;
    const size_t letters = axis.labels.empty()  ? 7
                           : axis.longest_label ? *axis.longest_label
                                                : LongestOf(axis.labels);
    return static_cast<int>(std::min(letters, LongestLabel())) * kLetterWidth + 12;
  }

  void AddArea() {
    std::vector<Tick> x_ticks, y_ticks;
    if (!panel_.x.hidden) x_ticks = area_.x.Ticks(std::max(2, width_ / TickWidth()));
    if (!panel_.y.hidden) y_ticks = area_.y.Ticks(std::max(2, panel_.height / 32 + 2));
    const int padding = panel_.y.hidden ? 0 : 6;
    y_ += padding;

    const std::string top = std::to_string(y_), height = std::to_string(panel_.height);
    const std::string marks = DrawMarks(
        panel_, area_, panel_.x.labels.empty() ? x_ticks : std::span<const Tick>(), y_ticks);
    if (in_page_) {
      Append(svg_, "<svg y=\"", top, "\" height=\"", height, "\" viewBox=\"0 0 ",
             std::to_string(kInlineSteps), ' ', height, "\" preserveAspectRatio=\"none\">", marks,
             "</svg>");
    } else {
      Append(svg_, "<g transform=\"translate(0 ", top, ")\">", marks, "</g>");
    }
    for (const Tick& tick : y_ticks) {
      const auto below = static_cast<int>((1 - area_.y.Position(tick.value)) * panel_.height);
      svg_ += Text("end", "-6", y_ + below + 4, tick.label, kLongestTickLabel);
    }
    y_ += panel_.height;
    if (!panel_.x.labelled) x_ticks.clear();
    if (!x_ticks.empty()) AddTickLabels(x_ticks);
    if (!panel_.x.title.empty()) {
      svg_ += Text("mid", "50%", y_ += kLineHeight, panel_.x.title, width_ / kLetterWidth);
    }
    y_ += x_ticks.empty() && panel_.x.title.empty() ? padding : 6;
  }

  void AddTickLabels(std::span<const Tick> ticks) {
    y_ += kLineHeight;
    double taken = -kLeftMargin;  // Up to where labels reach on a phone.
    for (const Tick& tick : ticks) {
      const double position = area_.x.Position(tick.value);
      const double half = WidthOf(Shorten(tick.label, LongestLabel())) / 2.0;
      const auto fits = [&](int width) { return position * width + half <= width + kRightMargin; };
      if (!fits(width_) && ticks.size() > 1) continue;
      const bool on_phone = position * kPhoneAreaWidth - half >= taken && fits(kPhoneAreaWidth);
      if (on_phone) taken = position * kPhoneAreaWidth + half;
      svg_ += Text(on_phone || !in_page_ ? "mid" : "mid roomy", Percent(position), y_, tick.label,
                   LongestLabel());
    }
  }

  const Panel& panel_;
  int width_;
  bool in_page_;
  Area area_;
  std::string svg_;
  int y_ = 0;
};

}  // namespace

Ink SeriesInk(size_t index) {
  constexpr auto kFirst = static_cast<size_t>(Ink::kFirstSeries);
  return static_cast<Ink>(kFirst + index % (std::size(kInkClasses) - kFirst));
}

std::string_view ClassOf(Ink ink) { return kInkClasses[static_cast<size_t>(ink)]; }

std::string SvgDocument(std::string_view title, std::span<const Panel> panels, int width) {
  constexpr int kGap = 12;
  const int area_width = width - kLeftMargin - kRightMargin;
  std::string body;
  int y = kGap;
  for (const Panel& panel : panels) {
    const PanelLayout layout(panel, area_width, /*in_page=*/false);
    Append(body, "<svg x=\"", std::to_string(kLeftMargin), "\" y=\"", std::to_string(y),
           "\" width=\"", std::to_string(area_width), "\" height=\"",
           std::to_string(layout.height()), "\">",
           panel.description.empty() ? ""
                                     : Concat("<desc>", EscapeMarkup(panel.description), "</desc>"),
           layout.svg(), "</svg>\n");
    y += layout.height() + kGap;
  }
  const std::string across = std::to_string(width), down = std::to_string(y);
  return Concat(R"(<svg xmlns="http://www.w3.org/2000/svg" class="plot" width=")", across,
                "\" height=\"", down, "\" viewBox=\"0 0 ", across, ' ', down, "\">\n",
                Tooltip(title), "\n<style>\n", kPlotStyles[0].second,
                "</style>\n<rect class=\"paper\" width=\"100%\" height=\"100%\"/>\n", body,
                "</svg>\n");
}

std::string InlineSvg(const Panel& panel, int width) {
  const bool margins = !panel.y.hidden;
  const PanelLayout layout(panel, margins ? width - kLeftMargin - kRightMargin : width,
                           /*in_page=*/true);
  return Concat(InlineLegend(panel.legend), "<svg class=\"plot", margins ? " axes" : "",
                R"(" width="100%" height=")", std::to_string(layout.height()), '"',
                panel.description.empty()
                    ? ""
                    : Concat(R"( role="img" aria-label=")", EscapeMarkup(panel.description), '"'),
                '>', layout.svg(), "</svg>");
}

std::string InlineLegend(std::span<const LegendEntry> legend) {
  if (legend.empty()) return "";
  std::string html = "<div class=\"legend\">";
  for (const LegendEntry& entry : legend) {
    Append(html, R"(<span><svg class="plot" width="16" height="10">)", SwatchPath(entry, 0, 5),
           "</svg> ", EscapeMarkup(entry.label), "</span> ");
  }
  return html + "</div>";
}

}  // namespace benchsieve::plot
