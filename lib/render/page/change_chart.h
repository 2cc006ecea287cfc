// The chart at the top of a page: every change with its interval, on one scale.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "plot/plot.h"

namespace benchsieve {

// What a page makes of a verdict.
struct Standing {
  std::string_view word;
  plot::Ink ink = plot::Ink::kMuted;
  // Greater is worse. Above zero is a change for the worse, or may be; below is one for the better.
  int gravity = 0;
};

struct ChartedChange {
  std::string name;
  std::string subtitle;
  std::string card_id;
  Standing standing;
  double badness = 0;  // Orders those of equal gravity.
  std::string figure;
  std::string interval_text;
  std::optional<double> ratio;  // Infinite for a rise from zero.
  std::optional<plot::Extent> interval;
  std::optional<double> threshold;  // A fraction.
};

// The order of a page's cards: changes for the worse, then for the better, each from the greatest
// down, and then the rest. Lesser comes first.
std::pair<int, double> CardOrder(const Standing& standing, double badness);

// For each card's id, a value that sorts the cards as the chart is sorted: by verdict, and within a
// verdict by size. The worst has the greatest.
std::map<std::string, double> WorstFirstValues(std::vector<ChartedChange> changes);

// HTML, worst first. A few changes get a row each. Many are drawn side by side in one plot, and
// only those at its ends get rows. `interval_title` is for the legend.
std::string ChangeChart(std::vector<ChartedChange> changes, std::string_view interval_title);

}  // namespace benchsieve
