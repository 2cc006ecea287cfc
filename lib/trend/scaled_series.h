// Prepares a series for statistics by scaling it, estimating its noise and replacing its outliers.
#pragma once

#include <span>
#include <vector>

#include "stats/student_t.h"
#include "trend/prefix_sums.h"
#include "trend/series.h"

namespace benchsieve::trend {

// No series is taken to be steadier than this.
constexpr double kLeastNoise = 0.001;

// Returns the mean square, with each size clipped to `most`.
double MeanSquare(std::span<const double> sizes, double most);

// Returns the absolute differences between values that are `lag` places apart.
std::vector<double> DistancesOf(std::span<const double> values, size_t lag);

// The medians of one series on one machine, on a scale on which a difference is a relative change:
// their logarithms, or if one has none, their multiples of a typical size.
class ScaledSeries {
 public:
  // REQUIRES: there are at least kLeastObservations.
  ScaledSeries(std::span<const Observation> observations, StudentT& student);

  size_t size() const { return raw_.size(); }
  const std::vector<double>& raw() const { return raw_; }
  // With each outlier replaced by the median of the five around it.
  const std::vector<double>& clean() const { return clean_; }
  // A standard deviation from the differences of neighbours, which steps hardly move.
  double noise() const { return noise_; }
  // A value further than this from its level may be an outlier, or belong to a second mode.
  double outlier_distance() const { return outlier_distance_; }
  // True if most neighbours are equal, as rounded values and counts are.
  bool is_tied() const { return is_tied_; }
  // If most neighbours are equal, this is the usual jump between the others. Otherwise it is 0.
  double tick() const { return tick_; }
  // How far an outlier, or a stray tick of rounded values, is from its neighbours. Otherwise 0.
  double OutlierSizeAt(size_t index) const;

  // Converts a scaled value back to the unit of the observations.
  double ValueOf(double scaled) const;

 private:
  bool is_logarithmic_ = true;
  bool is_tied_ = false;
  double tick_ = 0;
  double typical_ = 1;
  std::vector<double> raw_, clean_;
  double noise_ = 0;
  double outlier_distance_ = 0;
};

}  // namespace benchsieve::trend
