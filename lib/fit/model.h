// Fits one formula for a cost, such as a + b n log2(n), to measured points, and predicts from it.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "fit/growth.h"
#include "fit/least_squares.h"
#include "stats/student_t.h"

namespace benchsieve::fit {

struct Observation {
  double n = 0;
  double y = 0;
};

// A value, and the range in which a new measurement is expected.
struct Prediction {
  double value = 0;
  double low = 0;
  double high = 0;
};

constexpr double kPredictionConfidence = 0.95;

class Model {
 public:
  // Minimises the squares of the relative residuals 1 - model/y, so that small sizes count as much
  // as large ones. Returns nothing if the points do not settle the coefficients.
  // REQUIRES: every y is above 0, and there are more observations than terms.
  static std::optional<Model> Fit(std::vector<Growth> terms,
                                  std::span<const Observation> observations);

  // The exact model of a cost that is 0 everywhere.
  static Model Zero();

  // The last term is that of the class.
  std::span<const Growth> terms() const { return terms_; }
  Growth growth() const { return terms_.back(); }
  std::span<const double> coefficients() const { return solution_.coefficients; }

  // The mean relative error with which the other points predict each point.
  double error() const { return error_; }

  double ValueAt(double n) const;
  Prediction Predict(double n, StudentT& student) const;

 private:
  Model() = default;

  std::vector<Growth> terms_;
  LeastSquares solution_;
  double error_ = 0;
  double deviation_ = 0;  // Of the relative residuals.
  double freedom_ = 0;
};

}  // namespace benchsieve::fit
