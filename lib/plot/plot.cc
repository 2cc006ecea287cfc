// Lays out the text around the marks. Across, it is placed in percentages of the area's width, so
// that a page can stretch the marks and leave the letters alone.

#include "plot/plot.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "plot/labels.h"
#include "plot/marks.h"
#include "text/escape/markup.h"
#include "text/number/format.h"
#include "text/strings.h"

namespace benchsieve::plot {
namespace {

// In pixels. The margins are also the padding of `.plot.axes` in plot.css.
constexpr int kLeftMargin = 56;
constexpr int kRightMargin = 16;
constexpr int kLineHeight = 16;
constexpr int kSwatchWidth = 22;
constexpr int kLabelGap = 4;
constexpr int kPhoneAreaWidth = 240;
constexpr int kRoomyWidth = 520;  // plot.css hides the labels of class `roomy` below this.

constexpr int kInlineSteps = 1000;  // Across a stretched area.
constexpr size_t kLongestTickLabel = 12;
constexpr size_t kMarkerRows = 3;

constexpr std::string_view kInkClasses[] = {"plain", "muted", "worse", "better", "warning", "c1",
                                            "c2",    "c3",    "c4",    "c5",     "c6",      "c7"};

constexpr std::pair<std::string_view, std::string_view> kPlotStyles[] = {
#include "plot_styles.inc"  // Made from plot.css by cmake/embed.cmake.
};

std::string Percent(double position) {
  return FormatShortest(std::round(position * 1000) / 10) + '%';
}

// `shown` is `text`, or a short form of it.
std::string TextElement(std::string_view classes, std::string_view x, int y, std::string_view text,
                        std::string_view shown) {
  return Concat("<text", classes.empty() ? "" : Concat(" class=\"", classes, '"'),
                x.empty() ? "" : Concat(" x=\"", x, '"'), " y=\"", std::to_string(y), "\">",
                EscapeMarkup(shown), shown == text ? "" : Tooltip(text), "</text>");
}

std::string Text(std::string_view classes, std::string_view x, int y, std::string_view text,
                 size_t most = kNowhere) {
  return TextElement(classes, x, y, text, Shorten(text, most));
}

// A text above or below the area.
struct Label {
  double position = 0;  // As Ruler::Position gives it.
  std::string text;
  std::string shown;
  Ink ink = Ink::kMuted;
  std::string_view anchor = "mid";
  size_t row = 0;

  Extent ExtentAt(double width) const {
    const double size = WidthOf(shown);
    const double left = position * width - (anchor == "mid"   ? size / 2
                                            : anchor == "end" ? size
                                                              : 0);
    return {left, left + size};
  }

  bool Touches(const Label& other, double width) const {
    const Extent mine = ExtentAt(width), theirs = other.ExtentAt(width);
    return theirs.low < mine.high + kLabelGap && mine.low < theirs.high + kLabelGap;
  }

  // Turns the text inwards if it would leave the margins.
  void KeepWithin(double width) {
    if (ExtentAt(width).low < -kLeftMargin) anchor = "";
    if (ExtentAt(width).high > width + kRightMargin) anchor = "end";
  }

  std::string Element(int y, std::string_view more_classes = "") const {
    const std::string classes =
        Concat(ink == Ink::kMuted ? "" : ClassOf(ink), ' ', anchor, more_classes);
    return TextElement(Trim(classes), Percent(position), y, text, shown);
  }
};

// Gives each label the first row in which it touches no other, and drops those that find none.
// Returns the number of rows.
int StackLabels(std::vector<Label>& labels, double width) {
  std::vector<Label> placed;
  size_t rows = 0;
  for (Label& label : labels) {
    label.KeepWithin(width);
    const auto collides = [&](const Label& other) {
      return other.row == label.row && label.Touches(other, width);
    };
    while (std::ranges::any_of(placed, collides)) ++label.row;
    if (label.row >= kMarkerRows) continue;
    rows = std::max(rows, label.row + 1);
    placed.push_back(std::move(label));
  }
  labels = std::move(placed);
  return static_cast<int>(rows);
}

bool TouchesAny(const Label& label, std::span<const Label> others, double width) {
  return std::ranges::any_of(others,
                             [&](const Label& other) { return label.Touches(other, width); });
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
      svg_ += Text(in_page_ ? "unit" : "", left, (y_ += kLineHeight) - 4, panel_.y.title, most);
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

  // What must be legible everywhere is laid out for a phone.
  int LeastWidth() const { return in_page_ ? kPhoneAreaWidth : width_; }

  void AddMarkerLabels() {
    std::vector<Label> labels;
    for (const Marker& marker : panel_.markers) {
      if (marker.label.empty() || !HasPlace(panel_.x, marker.x)) continue;
      labels.push_back({area_.x.Position(marker.x), marker.label,
                        Shorten(marker.label, LeastWidth() / kLetterWidth), marker.ink});
    }
    y_ += StackLabels(labels, LeastWidth()) * kLineHeight;
    for (const Label& label : labels) {
      svg_ += label.Element(y_ - static_cast<int>(label.row) * kLineHeight);
    }
  }

  // A few categories have room for long names.
  size_t LongestLabel() const {
    const size_t count = std::max<size_t>(panel_.x.labels.size(), 1);
    return std::max(kLongestTickLabel, LeastWidth() / (kLetterWidth + 1) / count);
  }

  // The room that a label of the x axis needs.
  int TickWidth() const {
    const Axis& axis = panel_.x;
    const size_t letters = axis.labels.empty()  ? 7
                           : axis.longest_label ? *axis.longest_label
                                                : LongestOf(axis.labels);
    return static_cast<int>(std::min(letters, LongestLabel())) * kLetterWidth + 12;
  }

  // With callouts, those come first, and the two ends last.
  std::vector<Tick> XTicks() const {
    if (panel_.x.hidden) return {};
    if (panel_.callouts.empty()) return area_.x.Ticks(std::max(2, width_ / TickWidth()));
    std::vector<Tick> ticks;
    const auto add = [&](size_t i) {
      ticks.push_back({static_cast<double>(i), panel_.x.labels[i]});
    };
    for (const Callout& callout : panel_.callouts) add(callout.category);
    add(0);
    add(panel_.x.labels.size() - 1);
    return ticks;
  }

  void AddArea() {
    std::vector<Tick> x_ticks = XTicks(), y_ticks;
    if (!panel_.y.hidden) y_ticks = area_.y.Ticks(std::max(2, panel_.height / 32 + 2));
    const int padding = panel_.y.hidden ? 0 : 6;
    y_ += padding;

    const std::string top = std::to_string(y_), height = std::to_string(panel_.height);
    // Where only some categories are named, a line shows which one a name belongs to.
    const bool names_all = panel_.callouts.empty() && x_ticks.size() == panel_.x.labels.size();
    const std::string marks =
        DrawMarks(panel_, area_, names_all ? std::span<const Tick>() : x_ticks, y_ticks);
    if (in_page_) {
      Append(svg_, "<svg y=\"", top, "\" height=\"", height, "\" viewBox=\"0 0 ",
             std::to_string(kInlineSteps), ' ', height, "\" preserveAspectRatio=\"none\">", marks,
             "</svg>");
    } else {
      Append(svg_, "<g transform=\"translate(0 ", top, ")\">", marks, "</g>");
    }
    AddValueLabels(y_ticks);
    y_ += panel_.height;
    if (!panel_.x.labelled) x_ticks.clear();
    // The lowest label of the y axis may reach below the area.
    if (!x_ticks.empty() && !y_ticks.empty()) y_ += 2;
    if (!x_ticks.empty()) {
      if (!panel_.callouts.empty()) {
        AddCallouts(x_ticks);
      } else if (names_all) {
        AddRowsOfLabels(LabelsOf(x_ticks));
      } else {
        AddTickLabels(x_ticks);
      }
    }
    if (!panel_.x.title.empty()) {
      svg_ += Text("mid", "50%", y_ += kLineHeight, panel_.x.title, width_ / kLetterWidth);
    }
    y_ += x_ticks.empty() && panel_.x.title.empty() ? padding : 6;
  }

  // A page has thousands of these, so there the style sheet places them.
  void AddValueLabels(std::span<const Tick> ticks) {
    std::string texts;
    for (const Tick& tick : ticks) {
      const auto below = static_cast<int>((1 - area_.y.Position(tick.value)) * panel_.height);
      texts += Text(in_page_ ? "" : "end", in_page_ ? "" : "-6", y_ + below + 4, tick.label,
                    kLongestTickLabel);
    }
    svg_ += in_page_ && !texts.empty() ? Concat("<g class=\"y\">", texts, "</g>") : texts;
  }

  std::vector<Label> LabelsOf(std::span<const Tick> ticks) const {
    std::vector<std::string> texts;
    texts.reserve(ticks.size());
    for (const Tick& tick : ticks) texts.push_back(tick.label);
    const std::vector<std::string> shown = ShortenDistinctly(texts, LongestLabel());
    std::vector<Label> labels;
    labels.reserve(ticks.size());
    for (size_t i = 0; i < ticks.size(); ++i) {
      labels.push_back({area_.x.Position(ticks[i].value), texts[i], shown[i]});
    }
    return labels;
  }

  // The labels that fit on a phone are chosen first, and more are added for a roomy page.
  void AddTickLabels(std::span<const Tick> ticks) {
    y_ += kLineHeight;
    std::vector<Label> labels = LabelsOf(ticks), shown, left_over;
    // An axis of changes means little without its zero.
    std::stable_partition(labels.begin(), labels.end(),
                          [](const Label& label) { return label.text == "0%"; });
    const auto place = [&](const Label& label, int width, std::string_view more_classes) {
      const bool is_inside = label.ExtentAt(width).high <= width + kRightMargin;
      if ((!is_inside && ticks.size() > 1) || TouchesAny(label, shown, width)) return false;
      svg_ += shown.emplace_back(label).Element(y_, more_classes);
      return true;
    };
    for (const Label& label : labels) {
      if (!place(label, LeastWidth(), "")) left_over.push_back(label);
    }
    for (const Label& label : left_over) place(label, width_, " roomy");
  }

  void AddCallouts(std::span<const Tick> ticks) {
    std::vector<Label> labels = LabelsOf(ticks);
    std::vector<Label> ends(labels.end() - 2, labels.end());
    labels.resize(panel_.callouts.size());
    for (size_t i = 0; i < labels.size(); ++i) {
      labels[i].ink = panel_.callouts[i].ink;
      labels[i].KeepWithin(LeastWidth());
    }
    for (Label& end : ends) {
      end.KeepWithin(LeastWidth());
      if (TouchesAny(end, labels, width_)) continue;
      svg_ += end.Element(y_ + kLineHeight, TouchesAny(end, labels, LeastWidth()) ? " roomy" : "");
    }
    AddRowsOfLabels(std::move(labels));
  }

  // For labels that a reader cannot do without. Those that would touch go to a lower row.
  void AddRowsOfLabels(std::vector<Label> labels) {
    const int rows = StackLabels(labels, LeastWidth());
    for (const Label& label : labels) {
      svg_ += label.Element(y_ + static_cast<int>(label.row + 1) * kLineHeight);
    }
    y_ += rows * kLineHeight;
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

std::string InlineSvg(const Panel& panel) {
  const bool margins = !panel.y.hidden;
  const PanelLayout layout(panel, kRoomyWidth - (margins ? kLeftMargin + kRightMargin : 0),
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
