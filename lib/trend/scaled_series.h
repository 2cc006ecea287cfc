// Prepares a series for statistics by scaling it, estimating its noise and replacing its outliers.
#pragma once

#include <cmath>
#include <span>
#include <vector>

#include "stats/prefix_sums.h"
#include "stats/student_t.h"
#include "trend/noise.h"
#include "trend/series.h"

namespace benchsieve::trend {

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
  // The standard deviation in the last period of noise, which is the one that new values will have.
  double noise() const { return periods_.back().noise; }
  // The weight of each value in least squares: the variance of the last period over that of its
  // own. It is empty if the noise never changes.
  const std::vector<double>& weights() const { return weights_; }
  // Scales a residual at `index` to the noise of the last period.
  double Standardise(double residual, size_t index) const {
    return weights_.empty() ? residual : residual * std::sqrt(weights_[index]);
  }
  // A value further than this from its level may be an outlier, or belong to a second mode.
  double OutlierDistanceAt(size_t index) const { return PeriodOf(index).outlier_distance; }
  // The number of values from which the noise at `index` was estimated.
  size_t NoiseSampleAt(size_t index) const { return PeriodOf(index).slice.size(); }
  // Returns what noisy spells add to the variance of a slice's weighted total. These are periods
  // that are only likely, which is reason to trust their values less, but not to trust the others
  // more.
  double ExtraVarianceOfTotal(Slice slice) const;
  // True if most neighbours are equal, as rounded values and counts are.
  bool is_tied() const { return is_tied_; }
  // If most neighbours are equal, this is the usual jump between the others. Otherwise it is 0.
  double tick() const { return tick_; }
  // How far an outlier, or a stray tick of rounded values, is from its neighbours. Otherwise 0.
  double OutlierSizeAt(size_t index) const;

  // Converts a scaled value back to the unit of the observations.
  double ValueOf(double scaled) const;

 private:
  struct Period {
    Slice slice;
    double noise = 0;
    double outlier_distance = 0;
  };

  // Estimates the noise of a slice, and replaces its outliers.
  Period Clean(Slice slice, double least_noise, StudentT& student);
  const Period& PeriodOf(size_t index) const;

  bool is_logarithmic_ = true;
  bool is_tied_ = false;
  double tick_ = 0;
  double typical_ = 1;
  std::vector<double> raw_, clean_, weights_;
  std::vector<Period> periods_, noisy_spells_;
};

}  // namespace benchsieve::trend
