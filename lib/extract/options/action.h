// The option `action` of a key, which says what to store for the value that a file gave.
#pragma once

#include <span>
#include <string_view>

#include "expr/value.h"

namespace benchsieve::extract {

// Returns true for null and `[]`.
bool IsEmpty(const expr::Value& value);

// Returns true for all but an empty value, false and the number zero. The texts "" and "0" are
// matches.
bool IsMatch(const expr::Value& value);

// Holds all that most actions need to know about a list, so that its items need not be kept.
struct ListSummary {
  void Add(const expr::Value& item);

  int64_t items = 0;
  int64_t numbers = 0;
  // These cover the items that convert to numbers. They are null if there are none, and the sum is
  // null if it overflows.
  expr::Value sum;
  expr::Value least;
  expr::Value most;
};

struct Action {
  std::string_view name;
  std::string_view help;
  expr::Value (*of_value)(const expr::Value&) = nullptr;
  // If set, it takes the place of `of_value` for lists.
  expr::Value (*of_summary)(const ListSummary&) = nullptr;
  // If set, a list's items may be converted to numbers as they are read. That gives the same
  // result, and takes less memory than their text.
  bool converts = false;

  expr::Value Apply(const expr::Value& value) const;
};

std::span<const Action> Actions();

}  // namespace benchsieve::extract
