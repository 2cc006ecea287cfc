#include "stats/hodges_lehmann.h"

#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>

namespace benchsieve {
namespace {

size_t CountRatiosUpTo(std::span<const double> base, std::span<const double> next, double limit) {
  size_t count = 0;
  size_t within = 0;
  for (const double divisor : base) {
    while (within < next.size() && next[within] / divisor <= limit) ++within;
    count += within;
  }
  return count;
}

// The ratio with this rank, from 1. Positive doubles sort as their bits do, so this bisects those.
double RatioOfRank(std::span<const double> base, std::span<const double> next, size_t rank) {
  auto low = std::bit_cast<uint64_t>(next.front() / base.back());
  auto high = std::bit_cast<uint64_t>(next.back() / base.front());
  while (low < high) {
    const uint64_t middle = low + (high - low) / 2;
    if (CountRatiosUpTo(base, next, std::bit_cast<double>(middle)) >= rank) {
      high = middle;
    } else {
      low = middle + 1;
    }
  }
  return std::bit_cast<double>(low);
}

}  // namespace

std::optional<RatioEstimate> EstimateRatio(std::span<const double> base,
                                           std::span<const double> next, double confidence,
                                           MannWhitney& test) {
  if (base.front() <= 0 || next.front() <= 0) return std::nullopt;
  const size_t pairs = base.size() * next.size();
  const double lower = RatioOfRank(base, next, (pairs + 1) / 2);
  const double upper = RatioOfRank(base, next, pairs / 2 + 1);
  const double ratio = lower == upper ? lower : std::sqrt(lower) * std::sqrt(upper);

  const size_t rank = test.CriticalCount(base.size(), next.size(), (1 - confidence) / 2);
  if (rank == 0) return RatioEstimate{ratio, 0, std::numeric_limits<double>::infinity()};
  return RatioEstimate{ratio, RatioOfRank(base, next, rank),
                       RatioOfRank(base, next, pairs + 1 - rank)};
}

}  // namespace benchsieve
