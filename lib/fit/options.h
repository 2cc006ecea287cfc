// Defines the settings of a `fit` analysis, and the statistics that can stand for a size's samples.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "fit/growth.h"
#include "fit/peak.h"
#include "fit/scaling.h"

namespace benchsieve::fit {

// Summarises the samples at one size.
struct Statistics {
  size_t samples = 0;
  double min = 0;
  double median = 0;
  double mean = 0;
  double max = 0;
  std::optional<double> stddev;  // Nothing for one sample.
};

// A statistic that `--stat` can pick to stand for the samples in a fit.
struct Statistic {
  std::string_view name;
  double Statistics::*member;
};

// The first is the default.
inline constexpr Statistic kStatistics[] = {{"median", &Statistics::median},
                                            {"min", &Statistics::min},
                                            {"mean", &Statistics::mean},
                                            {"max", &Statistics::max}};

struct Options {
  std::vector<std::string> parameters;    // In order of preference. Empty: the one that varies.
  std::vector<std::string> units;         // Tidy. Empty: each result's first.
  std::vector<std::string> ignored_keys;  // These tell no series apart.
  std::vector<std::string> targets;       // Sizes or durations to predict the cost at.
  std::optional<Growth> limit;
  // The first is fitted, and the others are only drawn. It is never empty.
  std::vector<const Statistic*> statistics = {kStatistics};
  std::vector<Peak> peaks;       // Their units count besides `units`.
  const Study* study = nullptr;  // If there is one, no class is sought.
  std::optional<double> min_efficiency;
  bool is_filtered = false;  // A query has left out some results.

  bool has_limit() const { return limit || min_efficiency; }
};

}  // namespace benchsieve::fit
