// Puts a bisection's report into words and sections once, for all the formats that people read.
#pragma once

#include <string>
#include <vector>

#include "cause/bisect_report.h"
#include "render/common/style.h"

namespace benchsieve::cause {

struct OutlineSection {
  std::string title;
  std::vector<std::string> lines;
  size_t unlisted = 0;
  const Explanation* why = nullptr;
};

struct Outline {
  std::string_view outcome;  // `FOUND`.
  std::string headline;
  std::vector<std::string> summary;
  std::vector<OutlineSection> sections;
};

constexpr std::string_view kFollowUpTitle = "To go on:";

Outline OutlineOf(const BisectReport& report, bool list_all, const Style& style);

}  // namespace benchsieve::cause
