#pragma once

#include <cstddef>
#include <map>
#include <span>
#include <vector>

namespace benchsieve {

// The two-sided Mann-Whitney U test. U counts the pairs in which the first sample's value is the
// greater, a tie as half.
//
// The test is exact for up to 50 values a side, or 25 if any two values are equal: it counts all
// the ways to split the pooled values, ties and all. Larger samples use the normal approximation.
// The object remembers distributions between calls. One thread at a time.
class MannWhitney {
 public:
  // The same for either order. REQUIRES: both samples are ascending, finite and not empty.
  double PValue(std::span<const double> a, std::span<const double> b);

  // How many values of U, from 0 up, have together a chance of at most `tail` when nothing ties.
  // REQUIRES: tail <= 0.5.
  size_t CriticalCount(size_t size_a, size_t size_b, double tail);

 private:
  // P(U <= u) for each whole u up to the mean.
  const std::vector<double>& UntiedCdf(size_t size_a, size_t size_b);

  std::map<std::pair<size_t, size_t>, std::vector<double>> untied_cdfs_;
  std::vector<size_t> group_sizes_;
  std::vector<double> counts_;
};

// No exact test of samples of these sizes gives a smaller p-value.
double LeastPValue(size_t size_a, size_t size_b);

}  // namespace benchsieve
