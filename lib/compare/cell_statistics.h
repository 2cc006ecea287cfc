// Computes the median and interval of one cell, and tests it against its base cell.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>

#include "compare/comparison.h"
#include "stats/mann_whitney.h"
#include "stats/summary.h"

namespace benchsieve {

// The figures and warnings of single cells. It remembers what depends only on the sizes of
// samples. One thread at a time.
//
// REQUIRES: every sample is ascending and not empty.
class CellStatistics {
 public:
  explicit CellStatistics(const CompareOptions& options);

  CellSummary Summarize(std::span<const double> sample, bool exact);

  // Leaves the ratio and the verdict to the caller.
  Change Test(std::span<const double> base, std::span<const double> next, bool exact);

 private:
  std::optional<RatioEstimate> Estimate(std::span<const double> base, std::span<const double> next,
                                        bool exact);

  CompareOptions options_;
  MannWhitney test_;
  std::map<size_t, std::optional<IndexRange>> intervals_;  // By size.
  size_t size_to_detect_ = 1;
  std::string too_few_to_detect_;
  std::string too_few_for_interval_;
};

}  // namespace benchsieve
