// Draws the chart of each series for the HTML page of `trend`.
#pragma once

#include <string>

#include "plot/plot.h"
#include "trend/report.h"

namespace benchsieve::trend {

plot::Ink InkOf(const Change& change);

// Draws the series of one page. A page has room for only so many points and tooltips, and the
// series that are drawn first get them. The report must outlive it.
class Charts {
 public:
  explicit Charts(const Report& report);

  static std::string Legend();

  std::string Draw(const Series& series);

 private:
  void AddObservations(const Series& series);
  void Mark(const Series& series, const Change& change);

  const Report& report_;
  plot::Panel panel_;  // Kept for its labels, which are the same in each chart.
  size_t dots_ = 0;    // In the charts so far.
};

}  // namespace benchsieve::trend
