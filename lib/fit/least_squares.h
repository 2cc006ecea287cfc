// Solves linear least-squares problems. It keeps Eigen, which is slow to compile, in one file.
#pragma once

#include <optional>
#include <span>
#include <vector>

namespace benchsieve::fit {

// The b that minimises |target - X b|.
struct LeastSquares {
  std::vector<double> coefficients;
  std::vector<double> residuals;  // Of each row: target - X b.
  // Of each row. Had the row been left out, its residual would be residual / (1 - leverage).
  std::vector<double> leverages;
  // W, column by column, for which W'W is the inverse of X'X.
  std::vector<double> inverse_root;

  // The leverage that a further row v would have: v' (X'X)^-1 v.
  double LeverageAt(std::span<const double> row) const;
};

// `columns` holds X, column by column. Returns nothing if the columns depend on each other, or if
// a number is not finite. REQUIRES: X has a column, and no more columns than rows.
std::optional<LeastSquares> SolveLeastSquares(std::span<const double> columns,
                                              std::span<const double> target);

}  // namespace benchsieve::fit
