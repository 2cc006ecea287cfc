// Puts single items of a gate's report into words, as the cells of one row.
#pragma once

#include <string>

#include "gate/report.h"
#include "render/common/style.h"

namespace benchsieve {

struct DigestRow {
  std::string change;    // `+70.58%`; empty in a section without figures.
  std::string interval;  // `[+61.20%, +80.11%]`.
  std::string values;    // `696.8µ → 1.189m`.
  std::string unit;
  std::string subject;  // The benchmark, or whatever else the row is about.
  std::string note;
  const Explanation* why = nullptr;
};

DigestRow RowOf(const Finding& finding, const Style& style);
DigestRow RowOf(const Breach& breach, const Style& style);
DigestRow RowOf(const Absence& absence, const Style& style);
DigestRow RowOf(const FailedRun& run, const Style& style);
DigestRow RowOf(const UndirectedUnit& unit, const Style& style);

// A row as one sentence.
std::string SentenceOf(const DigestRow& row);

std::string AdviceText(const Advice& advice);

}  // namespace benchsieve
