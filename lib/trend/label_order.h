// Infers the order of a history's points from their labels, and spots labels that came in a
// misleading order.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace benchsieve::trend {

struct LabelOrder {
  std::string_view name;          // `value`, `date` or `version`.
  std::vector<uint32_t> indexes;  // Of the labels, ascending. Equal ones keep their order.
};

// Nothing unless all are numbers, all durations, all dates or all versions.
std::optional<LabelOrder> InferLabelOrder(std::span<const std::string_view> labels);

// True for `run1`, `run10`, `run2`: numbered names that a shell has sorted as text.
bool AreMissortedNumbers(std::span<const std::string_view> labels);

// True if the labels first differ in a hash, and ascend as text, as commits hardly ever do.
bool AreSortedHashes(std::span<const std::string_view> labels);

}  // namespace benchsieve::trend
