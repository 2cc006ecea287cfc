// Sorts and hides the rows of a comparison, for `--sort` and `--changed`. No figure changes.
#pragma once

#include <string_view>

#include "compare/comparison.h"

namespace benchsieve {

// Regressions come first, the largest on top; then rows with no significant change, then
// improvements, then rows with nothing to compare. A row counts as its worst column, and a rise
// counts as worse in a unit with no known direction.
void SortWorstFirst(ComparedTable& table);

// By label, with runs of digits as numbers.
void SortByName(ComparedTable& table);

struct RowOrder {
  std::string_view name;
  void (*sort)(ComparedTable&);  // Null keeps the order of the row projection.
};

inline constexpr RowOrder kRowOrders[] = {
    {"none", nullptr}, {"delta", SortWorstFirst}, {"name", SortByName}};

// Hides the rows in which no column changed, and the tables that then have none.
void HideUnchanged(Comparison& comparison);

}  // namespace benchsieve
