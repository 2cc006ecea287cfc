// The order that the labels of a history's points have by themselves.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace benchsieve::trend {

struct OwnOrder {
  std::string_view name;          // `value`, `date` or `version`.
  std::vector<uint32_t> indexes;  // Of the labels, ascending. Equal ones keep their order.
};

// Nothing unless all are numbers, all durations, all dates or all versions.
std::optional<OwnOrder> FindOwnOrder(std::span<const std::string_view> labels);

// True for `run1`, `run10`, `run2`: numbered names that a shell has sorted as text.
bool AreMissortedNumbers(std::span<const std::string_view> labels);

// True if the labels first differ in a hash, and ascend as text, as commits hardly ever do.
bool AreSortedHashes(std::span<const std::string_view> labels);

}  // namespace benchsieve::trend
