#include "render/fit/words.h"

#include <cmath>

#include "text/number/format.h"
#include "text/strings.h"

namespace benchsieve::fit {

std::string Figure(double value) {
  return std::isfinite(value) ? absl::StrFormat("%.4g", value) : FormatShortest(value);
}

std::string FormulaOf(const Model& model) {
  std::string formula;
  for (size_t i = 0; i < model.terms().size(); ++i) {
    Append(formula, i == 0 ? "" : " + ", Figure(model.coefficients()[i]),
           RowOf(model.terms()[i]).factor);
  }
  return formula;
}

std::string ClassText(const Series& series) {
  if (const std::optional<ModelSelection>& selection = series.selection) {
    return BigO(selection->best.growth()) + (selection->IsPoor() ? ", poor fit" : "");
  }
  if (series.state == Series::State::kHigherIsBetter) return "not fitted, as higher is better";
  return series.state == Series::State::kTooFewPoints ? "too few points" : "no model fits";
}

std::string PredictionText(const Prediction& prediction) {
  return Concat(Figure(prediction.value), " (", Figure(prediction.low), " to ",
                Figure(prediction.high), ')');
}

}  // namespace benchsieve::fit
