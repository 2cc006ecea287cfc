#pragma once

#include <span>
#include <vector>

namespace benchsieve::trend {

// The indexes from `begin` up to, but not including, `end`.
struct Run {
  size_t begin = 0;
  size_t end = 0;

  size_t size() const { return end - begin; }
  template <typename Items>
  auto Of(const Items& items) const {
    return std::span(items).subspan(begin, size());
  }
};

// Running totals of a sequence, so that least squares on any run of it takes constant time.
class Sums {
 public:
  explicit Sums(std::span<const double> values) : totals_(values.size() + 1) {
    for (size_t i = 0; i < values.size(); ++i) {
      totals_[i + 1] = {totals_[i].plain + values[i], totals_[i].squared + values[i] * values[i],
                        totals_[i].weighted + static_cast<double>(i) * values[i]};
    }
  }

  double Total(Run run) const { return totals_[run.end].plain - totals_[run.begin].plain; }
  // Of each value times its index.
  double Weighted(Run run) const { return totals_[run.end].weighted - totals_[run.begin].weighted; }

  // REQUIRES for these: `run` is not empty.
  double Mean(Run run) const { return Total(run) / static_cast<double>(run.size()); }
  // The sum of the squared distances from the mean.
  double Scatter(Run run) const {
    const double scatter =
        totals_[run.end].squared - totals_[run.begin].squared - Total(run) * Mean(run);
    return scatter > 0 ? scatter : 0;
  }
  // The same with two means, the second from `split` on.
  double Scatter(Run run, size_t split) const {
    return Scatter({run.begin, split}) + Scatter({split, run.end});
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
