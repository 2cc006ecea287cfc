#include "stats/correction.h"

#include <algorithm>
#include <numeric>

namespace benchsieve {
namespace {

std::vector<size_t> AscendingOrder(std::span<const double> values) {
  std::vector<size_t> order(values.size());
  std::iota(order.begin(), order.end(), size_t{0});
  std::ranges::sort(order, {}, [&](size_t index) { return values[index]; });
  return order;
}

}  // namespace

std::vector<double> AdjustHolm(std::span<const double> p_values) {
  std::vector<double> adjusted(p_values.size());
  auto remaining = static_cast<double>(p_values.size());
  double highest = 0;
  for (const size_t index : AscendingOrder(p_values)) {
    highest = std::max(highest, p_values[index] * remaining--);
    adjusted[index] = std::min(highest, 1.0);
  }
  return adjusted;
}

std::vector<double> AdjustBenjaminiHochberg(std::span<const double> p_values) {
  std::vector<double> adjusted(p_values.size());
  const std::vector<size_t> order = AscendingOrder(p_values);
  double lowest = 1;
  for (size_t rank = order.size(); rank > 0; --rank) {
    const size_t index = order[rank - 1];
    const double factor = static_cast<double>(order.size()) / static_cast<double>(rank);
    adjusted[index] = lowest = std::min(lowest, p_values[index] * factor);
  }
  return adjusted;
}

}  // namespace benchsieve
