// Provides slices of a sequence, and the prefix sums that give a slice's mean and squared error in
// constant time.
#pragma once

#include <span>
#include <vector>

namespace benchsieve {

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

// Running totals of a sequence, so that weighted least squares on any slice takes constant time.
class PrefixSums {
 public:
  // The sums over a slice of products of the weight w, the index i and the value v.
  struct Totals {
    double w = 0, wi = 0, wii = 0, wv = 0, wiv = 0, wvv = 0;
  };

  // Without `weights`, each is 1.
  explicit PrefixSums(std::span<const double> values, std::span<const double> weights = {})
      : totals_(values.size() + 1) {
    for (size_t index = 0; index < values.size(); ++index) {
      const double w = weights.empty() ? 1 : weights[index];
      const auto i = static_cast<double>(index);
      const double v = values[index];
      const Totals& t = totals_[index];
      totals_[index + 1] = {t.w + w,      t.wi + w * i,      t.wii + w * i * i,
                            t.wv + w * v, t.wiv + w * i * v, t.wvv + w * v * v};
    }
  }

  Totals Over(Slice slice) const {
    const Totals& a = totals_[slice.begin];
    const Totals& b = totals_[slice.end];
    return {b.w - a.w, b.wi - a.wi, b.wii - a.wii, b.wv - a.wv, b.wiv - a.wiv, b.wvv - a.wvv};
  }
  double Weight(Slice slice) const { return totals_[slice.end].w - totals_[slice.begin].w; }

  // REQUIRES for these: `slice` is not empty.
  double Mean(Slice slice) const {
    return (totals_[slice.end].wv - totals_[slice.begin].wv) / Weight(slice);
  }
  // The weighted sum of the squared distances from the mean.
  double SquaredError(Slice slice) const {
    const Totals t = Over(slice);
    const double squared_error = t.wvv - t.wv * (t.wv / t.w);
    return squared_error > 0 ? squared_error : 0;
  }
  // The same with two means, the second from `split` on.
  double SquaredError(Slice slice, size_t split) const {
    return SquaredError({slice.begin, split}) + SquaredError({split, slice.end});
  }

 private:
  std::vector<Totals> totals_;
};

}  // namespace benchsieve
