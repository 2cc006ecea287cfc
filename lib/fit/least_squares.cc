#include "fit/least_squares.h"

#include <Eigen/QR>

namespace benchsieve::fit {
namespace {

using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;

// A column of length 1 that is this near to the span of the others adds only rounding errors.
constexpr double kLeastIndependence = 1e-10;

template <typename Dense>
std::vector<double> CellsOf(const Dense& dense) {
  return {dense.data(), dense.data() + dense.size()};
}

}  // namespace

double LeastSquares::LeverageAt(std::span<const double> row) const {
  const auto size = static_cast<Index>(row.size());
  const Eigen::Map<const MatrixXd> root(inverse_root.data(), size, size);
  return root.lazyProduct(Eigen::Map<const VectorXd>(row.data(), size)).squaredNorm();
}

std::optional<LeastSquares> SolveLeastSquares(std::span<const double> columns,
                                              std::span<const double> target) {
  const auto height = static_cast<Index>(target.size());
  const auto width = static_cast<Index>(columns.size() / target.size());
  const Eigen::Map<const VectorXd> y(target.data(), height);

  // Terms such as 1 and n^4 differ by many orders of magnitude, so each is scaled to length 1.
  MatrixXd x = Eigen::Map<const MatrixXd>(columns.data(), height, width);
  VectorXd lengths(width);
  for (Index column = 0; column < width; ++column) {
    lengths[column] = x.col(column).stableNorm();
    x.col(column) /= lengths[column];
  }
  if (!x.allFinite() || !y.allFinite()) return std::nullopt;

  const Eigen::HouseholderQR<MatrixXd> qr(x);
  if (qr.matrixQR().diagonal().cwiseAbs().minCoeff() < kLeastIndependence) return std::nullopt;
  const MatrixXd q = qr.householderQ() * MatrixXd::Identity(height, width);
  MatrixXd inverse_r = MatrixXd::Identity(width, width);
  qr.matrixQR().topRows(width).triangularView<Eigen::Upper>().solveInPlace(inverse_r);
  inverse_r.array().colwise() /= lengths.array();

  const VectorXd projected = q.transpose().lazyProduct(y);
  const VectorXd coefficients = inverse_r.lazyProduct(projected);
  if (!coefficients.allFinite()) return std::nullopt;
  return LeastSquares{
      .coefficients = CellsOf(coefficients),
      .residuals = CellsOf(VectorXd(y - q.lazyProduct(projected))),
      .leverages = CellsOf(VectorXd(q.rowwise().squaredNorm())),
      .inverse_root = CellsOf(MatrixXd(inverse_r.transpose())),
  };
}

}  // namespace benchsieve::fit
