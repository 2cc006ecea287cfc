#include "stats/trimmed_mean.h"

#include <algorithm>
#include <numeric>
#include <span>

namespace benchsieve {
namespace {

double MeanOf(std::span<const double> values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

}  // namespace

MeanEstimate TrimmedMean(std::vector<double> values, size_t drop_low, size_t drop_high) {
  const std::span kept = std::span(values).subspan(drop_low, values.size() - drop_low - drop_high);
  std::ranges::nth_element(values, values.end() - 1 - static_cast<ptrdiff_t>(drop_high));
  if (drop_low > 0) std::nth_element(values.data(), kept.data(), &kept.back());
  const double mean = MeanOf(kept);

  std::fill_n(values.begin(), drop_low, kept.front());
  std::fill_n(values.rbegin(), drop_high, kept.back());
  const double winsorized_mean = MeanOf(values);
  double squares = 0;
  for (const double value : values)
    squares += (value - winsorized_mean) * (value - winsorized_mean);
  const auto count = static_cast<double>(kept.size());
  return {mean, squares / (count * (count - 1)), count - 1};
}

}  // namespace benchsieve
