// Turns the warnings of a table's cells into numbered footnotes.
#pragma once

#include <span>
#include <string>

#include "record/string_table.h"
#include "render/common/style.h"

namespace benchsieve {

// Numbers the distinct warnings of one table from 1, in the order in which they are marked.
class Footnotes {
 public:
  explicit Footnotes(const Style& style) : style_(style) {}

  // The marks for these warnings, such as `¹ ³`, or in ASCII `[1] [3]`.
  std::string Mark(std::span<const std::string> warnings);

  size_t size() const { return texts_.size(); }
  std::string MarkOf(uint32_t index) const;
  std::string_view TextOf(uint32_t index) const { return texts_[index]; }

 private:
  Style style_;
  StringTable texts_;
};

}  // namespace benchsieve
