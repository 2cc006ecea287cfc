// U is kept doubled throughout, so that it is a whole number with ties too.

#include "stats/mann_whitney.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include "stats/distributions.h"

namespace benchsieve {
namespace {

constexpr size_t kLargestExactSize = 50;
constexpr size_t kLargestExactSizeWithTies = 25;

double Splits(size_t values, size_t chosen) {
  return Choose(static_cast<int>(values), static_cast<int>(chosen));
}

// Returns twice U, and the sizes of the groups of equal values in ascending order of value.
size_t PoolSamples(std::span<const double> a, std::span<const double> b,
                   std::vector<size_t>& group_sizes) {
  group_sizes.clear();
  size_t twice_u = 0;
  for (size_t i = 0, j = 0; i < a.size() || j < b.size();) {
    const double value = j == b.size() || (i < a.size() && a[i] < b[j]) ? a[i] : b[j];
    const size_t first_a = i;
    const size_t first_b = j;
    while (i < a.size() && a[i] == value) ++i;
    while (j < b.size() && b[j] == value) ++j;
    twice_u += (i - first_a) * (first_b + j);
    group_sizes.push_back(i - first_a + j - first_b);
  }
  return twice_u;
}

// Four at a time and loads first, so that the compiler uses vector instructions.
void AddScaled(const double* from, size_t count, double factor, double* to) {
  size_t i = 0;
  for (; i + 4 <= count; i += 4) {
    const double sums[] = {to[i] + factor * from[i], to[i + 1] + factor * from[i + 1],
                           to[i + 2] + factor * from[i + 2], to[i + 3] + factor * from[i + 3]};
    std::copy_n(sums, 4, to + i);
  }
  for (; i < count; ++i) to[i] += factor * from[i];
}

// How many splits of the pooled values give each doubled U from 0 to `limit`, with `size_a` values
// in the first sample. The result lies in `counts`.
//
// The groups are dealt out in ascending order. Row k of `counts` holds, by doubled U so far, the
// ways in which the first sample has k values by now. Only states that can end within the limit
// are worked out.
std::span<const double> CountSplits(std::span<const size_t> group_sizes, size_t size_a,
                                    size_t size_b, size_t limit, std::vector<double>& counts) {
  const size_t width = limit + 1;
  counts.assign((size_a + 1) * width, 0);
  counts[0] = 1;
  size_t dealt = 0;
  for (const size_t group : group_sizes) {
    const size_t least_before = dealt - std::min(dealt, size_b);
    // From the last row back, so that each row is read before it is added to.
    for (size_t k = std::min(size_a, dealt + group); k > 0 && dealt + group - k <= size_b; --k) {
      // Each value that the first sample still needs will beat all that the second has by now.
      const size_t still_to_come = 2 * (dealt + group - k) * (size_a - k);
      double ways = 1;
      for (size_t taken = 1; taken <= std::min(group, k - least_before); ++taken) {
        ways = ways * static_cast<double>(group + 1 - taken) / static_cast<double>(taken);
        const size_t before = k - taken;
        if (before > dealt) continue;
        const size_t beaten = dealt - before;
        const size_t gain = taken * (2 * beaten + group - taken);
        if (gain + still_to_come > limit) continue;
        const size_t last = std::min(2 * before * beaten, limit - gain - still_to_come);
        AddScaled(&counts[before * width], last + 1, ways, &counts[k * width + gain]);
      }
    }
    dealt += group;
  }
  return std::span(counts).last(width);
}

// P(U' <= u) by the normal approximation, with a continuity correction.
double ApproximateCdf(double u, double size_a, double size_b, double tie_correction) {
  const double variance = size_a * size_b / 12 * (size_a + size_b + 1 - tie_correction);
  return NormalCdf((u + 0.5 - size_a * size_b / 2) / std::sqrt(variance));
}

double TieCorrection(std::span<const size_t> group_sizes) {
  double total = 0;
  double sum = 0;
  for (const size_t group : group_sizes) {
    const auto size = static_cast<double>(group);
    total += size;
    sum += size * size * size - size;
  }
  return sum / (total * (total - 1));
}

}  // namespace

double MannWhitney::PValue(std::span<const double> a, std::span<const double> b) {
  size_t twice_u = PoolSamples(a, b, group_sizes_);
  if (group_sizes_.size() == 1) return 1;

  // Take the order that puts U in the lower half: less to count, and one answer for both orders.
  size_t size_a = a.size();
  size_t size_b = b.size();
  const size_t pairs = size_a * size_b;
  if (twice_u > pairs || (twice_u == pairs && size_a > size_b)) {
    twice_u = 2 * pairs - twice_u;
    std::swap(size_a, size_b);
  }

  const bool has_ties = group_sizes_.size() < size_a + size_b;
  double tail;
  if (std::max(size_a, size_b) > (has_ties ? kLargestExactSizeWithTies : kLargestExactSize)) {
    tail = ApproximateCdf(static_cast<double>(twice_u) / 2, static_cast<double>(size_a),
                          static_cast<double>(size_b), TieCorrection(group_sizes_));
  } else if (!has_ties) {
    tail = UntiedCdf(size_a, size_b)[twice_u / 2];
  } else {
    // Ties skew the distribution, so the upper tail can be the smaller one even here.
    const auto counts = CountSplits(group_sizes_, size_a, size_b, twice_u, counts_);
    const double below = std::accumulate(counts.begin(), counts.end() - 1, 0.0);
    const double total = Splits(size_a + size_b, size_a);
    tail = std::min(below + counts.back(), total - below) / total;
  }
  return std::min(1.0, 2 * tail);
}

size_t MannWhitney::CriticalCount(size_t size_a, size_t size_b, double tail) {
  if (std::max(size_a, size_b) <= kLargestExactSize) {
    // 1 - 0.9 is not quite 0.1, and a tail of exactly the size asked for should count.
    constexpr double kSlack = 1 + 1e-12;
    const std::vector<double>& cdf = UntiedCdf(size_a, size_b);
    return static_cast<size_t>(std::ranges::upper_bound(cdf, tail * kSlack) - cdf.begin());
  }
  if (2 * tail < LeastPValue(size_a, size_b) || tail == 0) return 0;
  size_t count = 0;
  for (size_t step = std::bit_floor(size_a * size_b); step > 0; step /= 2) {
    const double chance =
        ApproximateCdf(static_cast<double>(count + step - 1), static_cast<double>(size_a),
                       static_cast<double>(size_b), 0);
    if (chance <= tail) count += step;
  }
  return std::max<size_t>(count, 1);
}

const std::vector<double>& MannWhitney::UntiedCdf(size_t size_a, size_t size_b) {
  std::vector<double>& cdf = untied_cdfs_[std::minmax(size_a, size_b)];
  if (!cdf.empty()) return cdf;
  const std::vector<size_t> singles(size_a + size_b, 1);
  const auto counts = CountSplits(singles, std::min(size_a, size_b), std::max(size_a, size_b),
                                  size_a * size_b, counts_);
  const double total = Splits(size_a + size_b, size_a);
  double sum = 0;
  for (size_t twice_u = 0; twice_u < counts.size(); twice_u += 2) {
    sum += counts[twice_u];
    cdf.push_back(sum / total);
  }
  return cdf;
}

double LeastPValue(size_t size_a, size_t size_b) { return 2 / Splits(size_a + size_b, size_a); }

}  // namespace benchsieve
