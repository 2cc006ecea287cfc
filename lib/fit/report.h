// Defines the result of `fit` as plain data, for the renderers. Its views point into the sample
// store that it was made from.
#pragma once

#include <optional>
#include <set>
#include <string_view>
#include <vector>

#include "analysis/outcome.h"
#include "fit/limit.h"
#include "fit/model_selection.h"
#include "fit/options.h"
#include "fit/scaling.h"
#include "fit/series.h"
#include "text/diagnostic.h"

namespace benchsieve::fit {

struct Point {
  double n = 0;
  Statistics statistics;
  double y = 0;                    // The chosen statistic.
  std::optional<double> modelled;  // Nothing if the point took no part in a fit.
  std::optional<Gain> gain;        // If it took part in a scaling study.
  std::optional<double> peak_share;
  std::vector<double> samples;  // In ascending order.
};

struct Forecast {
  std::string_view target;  // As the user wrote it.
  double n = 0;
  Prediction prediction;
};

// What the law of a scaling study gives for a count. It has both figures or neither.
struct ScalingForecast {
  double n = 0;
  std::optional<double> value;
  std::optional<Gain> gain;
};

struct Series {
  enum class State { kFitted, kTooFewPoints, kNoModel, kHigherIsBetter, kScaled };

  SeriesId id;
  std::vector<Point> points;  // In ascending order of n.
  size_t usable_points = 0;   // Those with n >= 1 and y > 0, or all zeros.
  State state = State::kFitted;
  std::optional<double> peak;

  // These are for a fitted series.
  std::optional<ModelSelection> selection;
  std::optional<Point> outlier;  // The largest size, if it costs several times what the model says.
  std::vector<Forecast> forecasts;
  std::optional<LimitCheck> limit;  // If there is a limit.

  // These are for a scaling study.
  std::optional<Scaling> scaling;  // If any point is usable.
  std::vector<ScalingForecast> scaling_forecasts;
  std::optional<ScalingForecast> too_hopeful;  // For the largest count, if that does clearly worse.
  std::optional<double> falls_at;              // The least n whose efficiency is under the limit.
  std::set<double> valueless_counts;
  bool has_unjudged_count = false;  // There is a limit, and some count has no value above 0.
};

struct Report {
  const Options* options = nullptr;
  std::vector<Series> series;
  bool has_several_files = false;
  std::vector<FailedRun> failures;
  std::vector<Diagnostic> warnings;
  Outcome outcome = Outcome::kPass;
};

}  // namespace benchsieve::fit
