// The option `action`: what is stored for the value that a file gave.
#pragma once

#include <span>
#include <string_view>

#include "expr/value.h"

namespace benchsieve::extract {

// Null and `[]`.
bool IsEmpty(const expr::Value& value);

// Anything but an empty value, false and the number zero. The texts "" and "0" are matches.
bool IsMatch(const expr::Value& value);

// All that most actions need to know of a list, so that its items need not be kept.
struct Tally {
  void Add(const expr::Value& item);

  int64_t items = 0;
  int64_t numbers = 0;
  // Of the items that convert to numbers. Null if there are none, and for a sum that overflows.
  expr::Value sum;
  expr::Value least;
  expr::Value most;
};

struct Action {
  std::string_view name;
  std::string_view help;
  expr::Value (*of_value)(const expr::Value&) = nullptr;
  // If set, it takes the place of `of_value` for lists.
  expr::Value (*of_tally)(const Tally&) = nullptr;
  // Converting a list's items beforehand changes nothing, and numbers are smaller than their text.
  bool converts = false;

  expr::Value Apply(const expr::Value& value) const;
};

std::span<const Action> Actions();

}  // namespace benchsieve::extract
