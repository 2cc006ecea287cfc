// Dynamic programming over where the last segment starts, with functional pruning: a start is
// forgotten once there is no mean of that segment for which it is the best. Pruning by cost alone
// (PELT) forgets nothing in a steady series, and most series are steady.

#include "stats/partition.h"

#include <algorithm>
#include <cmath>

#include "stats/prefix_sums.h"

namespace benchsieve {
namespace {

// A start of the last segment, which is the best one if that segment's mean lies between the `high`
// of the previous candidate and this `high`.
struct Candidate {
  double high;
  size_t start;
};

class Partitioner {
 public:
  Partitioner(std::span<const double> values, std::span<const double> weights, double penalty)
      : sums_(values, weights),
        penalty_(penalty),
        costs_(values.size() + 1),
        starts_(values.size() + 1) {
    const auto [least, most] = std::ranges::minmax(values);
    lowest_mean_ = least - 1;
    candidates_ = {{most + 1, 0}};
  }

  // Lets the last segment start at `start`. REQUIRES: it is after all others, and was solved.
  void Offer(size_t start) {
    next_candidates_.clear();
    double low = lowest_mean_;
    for (const Candidate& candidate : candidates_) {
      // The older start stays better for means near that of the values between the two.
      const Slice between = {candidate.start, start};
      const double lead = costs_[start] - costs_[candidate.start] - sums_.SquaredError(between);
      const double reach = std::sqrt(std::max(lead, 0.0) / sums_.Weight(between));
      const double from = std::max(low, sums_.Mean(between) - reach);
      const double to = std::min(candidate.high, sums_.Mean(between) + reach);
      if (from < to) {
        if (from > low) Grant(from, start);
        Grant(to, candidate.start);
      }
      if (from >= to || to < candidate.high) Grant(candidate.high, start);
      low = candidate.high;
    }
    candidates_.swap(next_candidates_);
  }

  // Finds the best partition of the first `end` values.
  void Solve(size_t end) {
    costs_[end] = INFINITY;
    for (const Candidate& candidate : candidates_) {
      const double cost =
          costs_[candidate.start] + sums_.SquaredError({candidate.start, end}) + penalty_;
      if (cost >= costs_[end]) continue;
      costs_[end] = cost;
      starts_[end] = candidate.start;
    }
  }

  std::vector<size_t> Bounds() const {
    std::vector<size_t> bounds = {starts_.size() - 1};
    while (bounds.back() > 0) bounds.push_back(starts_[bounds.back()]);
    std::ranges::reverse(bounds);
    return bounds;
  }

 private:
  void Grant(double high, size_t start) {
    if (!next_candidates_.empty() && next_candidates_.back().start == start) {
      next_candidates_.back().high = high;
    } else {
      next_candidates_.push_back({high, start});
    }
  }

  PrefixSums sums_;
  double penalty_;
  double lowest_mean_ = 0;
  std::vector<double> costs_;   // By the number of values.
  std::vector<size_t> starts_;  // The same; of the last segment.
  std::vector<Candidate> candidates_, next_candidates_;
};

}  // namespace

std::vector<size_t> BestPartition(std::span<const double> values, double penalty, size_t least_size,
                                  std::span<const double> weights) {
  Partitioner partitioner(values, weights, penalty);
  for (size_t end = least_size; end <= values.size(); ++end) {
    if (end >= 2 * least_size) partitioner.Offer(end - least_size);
    partitioner.Solve(end);
  }
  return partitioner.Bounds();
}

}  // namespace benchsieve
