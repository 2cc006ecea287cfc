#include "compare/arrange.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>

#include "query/order.h"

namespace benchsieve {
namespace {

// Ranks a change, first by whether it is significantly worse and then by its relative size. A
// greater rank is worse.
using Badness = std::pair<int, double>;

Badness BadnessOf(const ComparedRow& row, Direction direction) {
  Badness worst = {std::numeric_limits<int>::min(), 0};
  const double base = row.cells[0].summary.center;
  for (const ComparedCell& cell : row.cells) {
    if (!cell.change) continue;
    const double rise = cell.summary.center - base;
    double size = rise == 0 ? 0 : rise / std::abs(base);
    if (direction == Direction::kHigher) size = -size;
    const int side = cell.change->verdict == Change::Verdict::kSame ? 0 : size > 0 ? 1 : -1;
    worst = std::max(worst, {side, size});
  }
  return worst;
}

bool HasChanged(const ComparedRow& row) {
  return std::ranges::any_of(row.cells, [](const ComparedCell& cell) {
    return cell.change && cell.change->verdict != Change::Verdict::kSame;
  });
}

}  // namespace

void SortWorstFirst(ComparedTable& table) {
  std::ranges::stable_sort(table.rows, std::greater(),
                           [&](const ComparedRow& row) { return BadnessOf(row, table.direction); });
}

void SortByName(ComparedTable& table) {
  std::ranges::stable_sort(table.rows, NaturalLess, &ComparedRow::Label);
}

void HideUnchanged(Comparison& comparison) {
  for (ComparedTable& table : comparison.tables) {
    const size_t hidden = std::erase_if(table.rows, std::not_fn(HasChanged));
    table.hidden_rows += hidden;
    comparison.hidden_rows += hidden;
  }
  std::erase_if(comparison.tables, [](const ComparedTable& table) { return table.rows.empty(); });
}

}  // namespace benchsieve
