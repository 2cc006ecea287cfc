// Lists the sort orders that a projection's field can ask for with `@`.
#pragma once

#include <span>
#include <string_view>
#include <vector>

namespace benchsieve {

struct Order {
  std::string_view name;
  // Sorts the distinct values of a field, which come in order of first appearance.
  void (*sort)(std::vector<std::string_view>& values);
};

// `first`, which is the default, `alpha`, `num` and `value`.
std::span<const Order> AllOrders();

// True if `a` comes first when runs of digits count as numbers: `n=9` before `n=10`.
bool NaturalLess(std::string_view a, std::string_view b);

}  // namespace benchsieve
