#include "stats/sort.h"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <utility>

namespace benchsieve {
namespace {

// Whole numbers in the same order as the doubles.
uint64_t SortKeyOf(double value) {
  const auto bits = std::bit_cast<int64_t>(value);
  return static_cast<uint64_t>(bits ^ ((bits >> 63) | INT64_MIN));
}

void InsertionSort(std::span<double> values) {
  for (size_t i = 1; i < values.size(); ++i) {
    const double value = values[i];
    size_t place = i;
    for (; place > 0 && values[place - 1] > value; --place) values[place] = values[place - 1];
    values[place] = value;
  }
}

// The buckets divide the range of the keys evenly. Each level of the recursion takes at least six
// bits off that range, so outliers cannot make it deep.
void BucketSort(std::span<double> values, double* scratch) {
  constexpr size_t kMostForInsertion = 24;
  constexpr int kMostBucketBits = 14;
  if (values.size() <= kMostForInsertion) return InsertionSort(values);
  if (std::ranges::is_sorted(values)) return;

  uint64_t least = UINT64_MAX;
  uint64_t most = 0;
  for (const double value : values) {
    least = std::min(least, SortKeyOf(value));
    most = std::max(most, SortKeyOf(value));
  }
  const int bits = std::min(static_cast<int>(std::bit_width(values.size())) + 1, kMostBucketBits);
  const int shift = std::max(static_cast<int>(std::bit_width(most - least)) - bits, 0);
  const auto bucket_of = [=](double value) { return (SortKeyOf(value) - least) >> shift; };

  std::vector<size_t> ends(((most - least) >> shift) + 1);
  for (const double value : values) ++ends[bucket_of(value)];
  size_t start = 0;
  for (size_t& end : ends) start += std::exchange(end, start);
  for (const double value : values) scratch[ends[bucket_of(value)]++] = value;
  std::copy_n(scratch, values.size(), values.begin());

  start = 0;
  for (const size_t end : ends) {
    if (end - start > kMostForInsertion) BucketSort(values.subspan(start, end - start), scratch);
    start = end;
  }
  InsertionSort(values);
}

}  // namespace

void SortValues(std::span<double> values, std::vector<double>& scratch) {
  if (scratch.size() < values.size()) scratch.resize(values.size());
  BucketSort(values, scratch.data());
}

}  // namespace benchsieve
