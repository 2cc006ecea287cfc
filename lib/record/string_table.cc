#include "record/string_table.h"

namespace benchsieve {

uint32_t StringTable::Intern(std::string_view text) {
  const auto add = [&](const auto& construct) {
    const auto id = static_cast<uint32_t>(texts_.size());
    construct(texts_.emplace_back(text), id);
  };
  return ids_.lazy_emplace(text, add)->second;
}

std::optional<uint32_t> StringTable::Find(std::string_view text) const {
  const auto found = ids_.find(text);
  return found == ids_.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace benchsieve
