// Interns texts, such as names and keys, so that records can hold an id instead.
#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>

#include "absl/container/flat_hash_map.h"

namespace benchsieve {

// Gives each distinct text a small id, counting from 0 in order of first appearance.
// The views that it returns last as long as the table.
class StringTable {
 public:
  StringTable() = default;
  StringTable(StringTable&&) = default;
  StringTable& operator=(StringTable&&) = default;

  uint32_t Intern(std::string_view text);
  std::optional<uint32_t> Find(std::string_view text) const;

  std::string_view operator[](uint32_t id) const { return texts_[id]; }
  size_t size() const { return texts_.size(); }

 private:
  std::deque<std::string> texts_;
  absl::flat_hash_map<std::string_view, uint32_t> ids_;
};

}  // namespace benchsieve
