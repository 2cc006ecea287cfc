// Provides slices of a sequence, and the prefix sums that give a slice's mean and squared error in
// constant time.
#pragma once

#include <span>
#include <vector>

namespace benchsieve::trend {

// The indexes from `begin` up to, but not including, `end`.
struct Slice {
  size_t begin = 0;
  size_t end = 0;

  size_t size() const { return end - begin; }
  template <typename Items>
  auto Of(const Items& items) const {
    return std::span(items).subspan(begin, size());
  }
};

// Running totals of a sequence, so that least squares on any slice of it takes constant time.
class PrefixSums {
 public:
  explicit PrefixSums(std::span<const double> values) : totals_(values.size() + 1) {
    for (size_t i = 0; i < values.size(); ++i) {
      totals_[i + 1] = {totals_[i].plain + values[i], totals_[i].squared + values[i] * values[i],
                        totals_[i].weighted + static_cast<double>(i) * values[i]};
    }
  }

  double Total(Slice slice) const { return totals_[slice.end].plain - totals_[slice.begin].plain; }
  // Sums each value times its index.
  double Weighted(Slice slice) const {
    return totals_[slice.end].weighted - totals_[slice.begin].weighted;
  }

  // REQUIRES for these: `slice` is not empty.
  double Mean(Slice slice) const { return Total(slice) / static_cast<double>(slice.size()); }
  // The sum of the squared distances from the mean.
  double SquaredError(Slice slice) const {
    const double squared_error =
        totals_[slice.end].squared - totals_[slice.begin].squared - Total(slice) * Mean(slice);
    return squared_error > 0 ? squared_error : 0;
  }
  // The same with two means, the second from `split` on.
  double SquaredError(Slice slice, size_t split) const {
    return SquaredError({slice.begin, split}) + SquaredError({split, slice.end});
  }

 private:
  struct Totals {
    double plain = 0;
    double squared = 0;
    double weighted = 0;
  };
  std::vector<Totals> totals_;
};

}  // namespace benchsieve::trend
