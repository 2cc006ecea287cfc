// Pools what all series of a suite say about their noise. One series is often too short to show how
// its values are correlated, or how often outliers come.
#pragma once

#include <span>
#include <vector>

#include "stats/student_t.h"
#include "trend/scaled_series.h"

namespace benchsieve::trend {

// What the series of a suite say together about correlation and outliers, and how strict each test
// must be for the whole suite to keep its chance of a false alarm.
class SuiteNoise {
 public:
  // `student` must outlive it.
  SuiteNoise(std::span<const ScaledSeries> all_scaled, double false_alarms, StudentT& student);

  // Returns the chance of a false alarm that one test may have, if a series takes `tests` of them.
  double Chance(double tests) const { return chance_ / tests; }
  // Returns the critical value of Student's t for that chance.
  double Critical(double tests, size_t freedom) const;

  // The correlation between neighbours in a typical series, or 0 unless it is clearly positive.
  double correlation() const { return correlation_; }

  // The chance that an observation is an outlier of this signed size or more, in a series that has
  // had none yet.
  double FirstOutlierRate(double size) const;
  // True if many of the tied series jump to and fro by this much or more.
  bool IsCommonTick(double size) const;

 private:
  // For one sign, the sizes of each series' largest and second largest outlier, ascending.
  struct Extremes {
    std::vector<double> largest, second;
  };

  void NoteOutliers(const ScaledSeries& scaled);

  StudentT& student_;
  size_t series_count_;
  double chance_;
  double mean_size_ = 0;
  double correlation_ = 0;
  Extremes up_, down_;
  std::vector<double> ticks_;  // Of the tied series, ascending.
};

// Returns the factor by which correlation between neighbours raises the variance of a mean of
// `count` values.
double VarianceInflation(double correlation, size_t count);

}  // namespace benchsieve::trend
