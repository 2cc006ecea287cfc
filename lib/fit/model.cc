#include "fit/model.h"

#include <cmath>
#include <utility>

namespace benchsieve::fit {
namespace {

// Beyond this, one point alone decides a coefficient, and leaving it out gives rounding errors.
constexpr double kMostLeverage = 1 - 1e-10;

}  // namespace

std::optional<Model> Model::Fit(std::vector<Growth> terms,
                                std::span<const Observation> observations) {
  std::vector<double> columns;
  columns.reserve(terms.size() * observations.size());
  for (const Growth term : terms) {
    for (const auto& [n, y] : observations) columns.push_back(RowOf(term).term(n) / y);
  }
  std::optional<LeastSquares> solution =
      SolveLeastSquares(columns, std::vector<double>(observations.size(), 1));
  if (!solution) return std::nullopt;

  double errors = 0;
  double squares = 0;
  for (size_t i = 0; i < observations.size(); ++i) {
    if (solution->leverages[i] > kMostLeverage) return std::nullopt;
    const double residual = solution->residuals[i];
    errors += std::abs(residual) / (1 - solution->leverages[i]);
    squares += residual * residual;
  }
  Model model;
  model.error_ = errors / static_cast<double>(observations.size());
  model.freedom_ = static_cast<double>(observations.size() - terms.size());
  model.deviation_ = std::sqrt(squares / model.freedom_);
  model.terms_ = std::move(terms);
  model.solution_ = *std::move(solution);
  return model;
}

Model Model::Zero() {
  Model model;
  model.terms_ = {Growth::kConstant};
  model.solution_.coefficients = {0};
  return model;
}

double Model::ValueAt(double n) const {
  double value = 0;
  for (size_t i = 0; i < terms_.size(); ++i) value += coefficients()[i] * RowOf(terms_[i]).term(n);
  return value;
}

Prediction Model::Predict(double n, StudentT& student) const {
  const double value = ValueAt(n);
  if (value == 0) return {};
  // The margin is worked out as a fraction of the value, which may overflow, as 2^n soon does.
  // The last term is then all that counts.
  std::vector<double> row(terms_.size());
  if (std::isfinite(value)) {
    for (size_t i = 0; i < row.size(); ++i) row[i] = RowOf(terms_[i]).term(n) / value;
  } else {
    row.back() = 1 / coefficients().back();
  }
  const double margin = student.Exceeded((1 - kPredictionConfidence) / 2, freedom_) * deviation_ *
                        std::sqrt(solution_.LeverageAt(row) + 1);
  return {value, margin < 1 ? value * (1 - margin) : 0, value * (1 + margin)};
}

}  // namespace benchsieve::fit
