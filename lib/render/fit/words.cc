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

std::string ShareText(double share) {
  const std::string digits = FormatFixed(100 * share, 1);
  return (digits == "-0.0" ? "0.0" : digits) + '%';
}

std::string ParameterText(const Parameter& parameter) {
  return IsDigits(parameter.name) ? "n" : parameter.name;
}

std::string SerialText(const Series& series) {
  const std::optional<double> fraction =
      series.scaling ? series.scaling->serial_fraction() : std::nullopt;
  if (!fraction) return "too few points";
  // On thousands of ranks, a hundredth of a percent is what limits the speed-up.
  const bool is_tiny = std::abs(*fraction) > 1e-9 && std::abs(*fraction) < 0.001;
  return "serial fraction " +
         (is_tiny ? absl::StrFormat("%.2g%%", 100 * *fraction) : ShareText(*fraction));
}

std::string GainText(const Gain& gain) {
  return Concat("speed-up ", FormatFixed(gain.speedup, 2), ", efficiency ",
                ShareText(gain.efficiency));
}

}  // namespace benchsieve::fit
