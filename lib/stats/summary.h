// The centre of a sample and its interval. All samples here are finite.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

namespace benchsieve {

// REQUIRES for these: `sorted` is ascending and not empty.
double Median(std::span<const double> sorted);
// The most frequent value; the smallest on a draw.
double Mode(std::span<const double> sorted);
// Interpolates linearly between the two nearest values. REQUIRES: 0 <= fraction <= 1.
double Quantile(std::span<const double> sorted, double fraction);

// The same for values in any order, in linear time.
double UnsortedQuantile(std::vector<double> values, double fraction);

// The quantile of one member of each item.
template <typename Items, typename Member>
double QuantileOfMember(const Items& items, double fraction, Member member) {
  std::vector<double> values;
  values.reserve(items.size());
  for (const auto& item : items) values.push_back(item.*member);
  return UnsortedQuantile(std::move(values), fraction);
}

// Indexes from 0 into a sorted sample.
struct IndexRange {
  size_t low = 0;
  size_t high = 0;
};

// The two of `size` values that enclose the true median with this confidence, whatever the
// distribution. Nothing if the sample is too small for any two to do so.
std::optional<IndexRange> MedianInterval(size_t size, double confidence);

// Nothing if there is no value, or one is not above zero.
std::optional<double> Geomean(std::span<const double> values);

}  // namespace benchsieve
