#include "compare/cell_statistics.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "text/number/format.h"
#include "text/strings.h"

namespace benchsieve {
namespace {

struct Need {
  size_t size;
  std::string text;  // `need >= 6 samples`.
};

// The least size up to `most` that is enough. Failing that, `need > UNREACHED samples`.
template <typename Predicate>
Need LeastSize(size_t least, size_t most, size_t unreached, Predicate is_enough) {
  for (size_t size = least; size <= most; ++size) {
    if (is_enough(size)) return {size, Concat("need >= ", std::to_string(size), " samples")};
  }
  return {unreached, Concat("need > ", std::to_string(unreached), " samples")};
}

bool AllEqual(std::span<const double> a, std::span<const double> b) {
  return a.front() == b.back() && a.back() == b.front();
}

}  // namespace

std::optional<double> CellSummary::Spread() const {
  if (std::isinf(high)) return high;
  const auto sign = [](double value) { return value > 0 ? 1 : value < 0 ? -1 : 0; };
  if (sign(low) != sign(center) || sign(high) != sign(center)) return std::nullopt;
  if (center == 0) return 0;
  const auto [near, far] = center > 0 ? std::pair(low, high) : std::pair(high, low);
  return std::max(far / center - 1, 1 - near / center);
}

CellStatistics::CellStatistics(const CompareOptions& options) : options_(options) {
  const Need to_detect =
      LeastSize(1, 9, 10, [&](size_t size) { return LeastPValue(size, size) <= options.alpha; });
  size_to_detect_ = to_detect.size;
  too_few_to_detect_ = Concat(to_detect.text, " to detect a difference at alpha level ",
                              FormatShortest(options.alpha));
  const Need for_interval = LeastSize(
      2, 50, 50, [&](size_t size) { return MedianInterval(size, options.confidence).has_value(); });
  too_few_for_interval_ = Concat(for_interval.text, " for confidence interval at level ",
                                 FormatShortest(options.confidence));
}

CellSummary CellStatistics::Summarize(std::span<const double> sample, bool exact) {
  if (exact) {
    CellSummary summary = {sample.size(), Mode(sample), sample.front(), sample.back()};
    if (summary.low != summary.high) {
      summary.warnings.push_back(Concat("exact distribution expected, but values range from ",
                                        FormatShortest(summary.low), " to ",
                                        FormatShortest(summary.high)));
    }
    return summary;
  }
  const auto [entry, is_new] = intervals_.try_emplace(sample.size());
  std::optional<IndexRange>& interval = entry->second;
  if (is_new) interval = MedianInterval(sample.size(), options_.confidence);
  if (interval) {
    return {sample.size(), Median(sample), sample[interval->low], sample[interval->high]};
  }
  constexpr double kInfinity = std::numeric_limits<double>::infinity();
  return {sample.size(), Median(sample), -kInfinity, kInfinity, {too_few_for_interval_}};
}

Change CellStatistics::Test(std::span<const double> base, std::span<const double> next,
                            bool exact) {
  Change change;
  if (!exact && AllEqual(base, next)) {
    change.p = 1;
    change.warnings.emplace_back("all samples are equal");
  } else if (!exact) {
    const double p = test_.PValue(base, next);
    change.p = p;
    if (p > options_.alpha && std::max(base.size(), next.size()) < size_to_detect_) {
      change.warnings.push_back(too_few_to_detect_);
    }
  }
  if (options_.estimate_changes) change.estimate = Estimate(base, next, exact);
  return change;
}

std::optional<RatioEstimate> CellStatistics::Estimate(std::span<const double> base,
                                                      std::span<const double> next, bool exact) {
  if (AllEqual(base, next) && (exact || base.front() <= 0)) return RatioEstimate();
  if (base.front() <= 0 || next.front() <= 0) return std::nullopt;
  if (!exact) return EstimateRatio(base, next, options_.confidence, test_);
  return RatioEstimate{Mode(next) / Mode(base), next.front() / base.back(),
                       next.back() / base.front()};
}

}  // namespace benchsieve
