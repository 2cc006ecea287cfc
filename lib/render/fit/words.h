// Words the formulas, classes and predictions that several formats of `fit` print.
#pragma once

#include <string>

#include "fit/report.h"

namespace benchsieve::fit {

// To four digits.
std::string Figure(double value);

// `1.017e-05 + 4.978e-08*n`.
std::string FormulaOf(const Model& model);

// `O(n)`, `O(n), poor fit`, or why the series has no class.
std::string ClassText(const Series& series);

// `0.04979 (0.04623 to 0.05336)`.
std::string PredictionText(const Prediction& prediction);

// A fraction as `74.1%`.
std::string ShareText(double share);

// The parameter's key, or `n` for one that has only a position.
std::string ParameterText(const Parameter& parameter);

// `serial fraction 5.0%`, or why a series of a scaling study has none.
std::string SerialText(const Series& series);

// `speed-up 5.93, efficiency 74.1%`.
std::string GainText(const Gain& gain);

}  // namespace benchsieve::fit
