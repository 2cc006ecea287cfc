// Interns lists, such as the settings of a configuration, so that records can hold an id instead.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/types/span.h"

namespace benchsieve {

// Gives each distinct list a small id, counting from 0 in order of first appearance.
// The spans that it returns last as long as the table.
template <typename Item>
class ListTable {
 public:
  ListTable() = default;
  ListTable(ListTable&&) noexcept = default;
  ListTable& operator=(ListTable&&) noexcept = default;

  uint32_t Intern(std::span<const Item> list) {
    const auto add = [&](const auto& construct) {
      const auto id = static_cast<uint32_t>(lists_.size());
      construct(lists_.emplace_back(list.begin(), list.end()), id);
    };
    return ids_.lazy_emplace(absl::Span<const Item>(list.data(), list.size()), add)->second;
  }

  std::span<const Item> operator[](uint32_t id) const { return lists_[id]; }
  size_t size() const { return lists_.size(); }

 private:
  std::vector<std::vector<Item>> lists_;
  absl::flat_hash_map<absl::Span<const Item>, uint32_t> ids_;
};

}  // namespace benchsieve
