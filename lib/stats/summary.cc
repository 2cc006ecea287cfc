#include "stats/summary.h"

#include <algorithm>
#include <cmath>

#include "stats/distributions.h"

namespace benchsieve {
namespace {

// Ranks count from 1. The median lies between the values of ranks `low` and `high` if at least
// `low` and fewer than `high` values fall below it, and that count is Binomial(n, 1/2).
struct Ranks {
  int low;
  int high;
};

// An interval that leans left and its mirror image cover equally often. For these, rounding makes
// benchstat take the mirror image, and so do we, to print the same figures.
bool IsMirrored(int n, int low) {
  constexpr std::pair<int, int> kSizeAndLow[] = {{22, 10}, {24, 11}, {25, 10}, {26, 10}, {27, 10},
                                                 {27, 11}, {28, 10}, {28, 12}, {28, 13}, {29, 5},
                                                 {29, 6},  {29, 10}, {29, 13}, {30, 5},  {30, 6},
                                                 {30, 8},  {30, 10}, {30, 13}, {30, 14}};
  if (n >= 21 && (low == 2 || low == 4 || low == 7)) return true;
  return std::ranges::count(kSizeAndLow, std::pair(n, low)) > 0;
}

Ranks BinomialRanks(int n, double confidence) {
  const auto chance = [n](int k) { return std::ldexp(Choose(n, k), -n); };
  Ranks ranks = {n / 2, n / 2 + 1};
  for (double coverage = chance(ranks.low); coverage < confidence;) {
    const bool leftwards = chance(ranks.low - 1) >= chance(ranks.high);
    coverage += chance(leftwards ? --ranks.low : ranks.high++);
  }
  if (ranks.low + ranks.high == n && IsMirrored(n, ranks.low)) {
    return {ranks.low + 1, ranks.high + 1};
  }
  return ranks;
}

Ranks NormalRanks(int n, double confidence) {
  const auto below = [n](int rank) {
    return NormalCdf((rank - 0.5 - n / 2.0) / std::sqrt(n / 4.0));
  };
  Ranks ranks = {(n + 1) / 2, n / 2 + 1};
  while (ranks.low > 0 && below(ranks.high) - below(ranks.low) < confidence) {
    --ranks.low;
    ++ranks.high;
  }
  if (below(ranks.high - 1) - below(ranks.low) >= confidence) --ranks.high;
  return ranks;
}

}  // namespace

double Median(std::span<const double> sorted) { return Quantile(sorted, 0.5); }

double Quantile(std::span<const double> sorted, double fraction) {
  const double position = fraction * static_cast<double>(sorted.size() - 1);
  const auto index = static_cast<size_t>(position);
  const double weight = position - static_cast<double>(index);
  if (weight == 0) return sorted[index];
  const double step = sorted[index + 1] - sorted[index];
  if (std::isinf(step)) return std::lerp(sorted[index], sorted[index + 1], weight);
  return sorted[index] + weight * step;
}

double UnsortedQuantile(std::vector<double> values, double fraction) {
  // Quantile looks only at this value and the next.
  const auto at =
      values.begin() + static_cast<ptrdiff_t>(fraction * static_cast<double>(values.size() - 1));
  std::ranges::nth_element(values, at);
  if (at + 1 != values.end()) std::iter_swap(at + 1, std::min_element(at + 1, values.end()));
  return Quantile(values, fraction);
}

double Mode(std::span<const double> sorted) {
  double mode = sorted.front();
  ptrdiff_t most = 0;
  for (auto first = sorted.begin(); first != sorted.end();) {
    const auto last = std::upper_bound(first, sorted.end(), *first);
    if (last - first > most) {
      most = last - first;
      mode = *first;
    }
    first = last;
  }
  return mode;
}

std::optional<IndexRange> MedianInterval(size_t size, double confidence) {
  constexpr int kMostForExactSum = 30;
  if (confidence >= 1) return std::nullopt;
  const int n = static_cast<int>(size);
  const Ranks ranks =
      n <= kMostForExactSum ? BinomialRanks(n, confidence) : NormalRanks(n, confidence);
  if (ranks.low < 1 || ranks.high > n) return std::nullopt;
  return IndexRange{static_cast<size_t>(ranks.low - 1), static_cast<size_t>(ranks.high - 1)};
}

std::optional<double> Geomean(std::span<const double> values) {
  if (values.empty()) return std::nullopt;
  double mean = 0;
  double count = 0;
  for (const double value : values) {
    if (value <= 0) return std::nullopt;
    mean += (std::log(value) - mean) / ++count;
  }
  return std::exp(mean);
}

}  // namespace benchsieve
