// Readings made ready for statistics, and what a whole suite of them says about its noise.
#pragma once

#include <span>
#include <vector>

#include "stats/student_t.h"
#include "trend/series.h"
#include "trend/sums.h"

namespace benchsieve::trend {

// No series is taken to be steadier than this.
constexpr double kLeastNoise = 0.001;

// The medians of one series on one machine, on a scale on which a difference is a relative change:
// their logarithms, or if one has none, their multiples of a typical size.
class Track {
 public:
  // REQUIRES: there are at least kLeastReadings.
  Track(std::span<const Reading> readings, StudentT& student);

  size_t size() const { return raw_.size(); }
  const std::vector<double>& raw() const { return raw_; }
  // With each outlier replaced by the median of the five around it.
  const std::vector<double>& clean() const { return clean_; }
  // A standard deviation from the differences of neighbours, which steps hardly move.
  double noise() const { return noise_; }
  // What lies further than this from its level may be an outlier, or of a second mode.
  double reach() const { return reach_; }
  // True if most neighbours are equal, as rounded values and counts are.
  bool is_tied() const { return is_tied_; }
  // How far the rest of those jump to and fro; or 0.
  double tick() const { return tick_; }
  // How far an outlier, or a stray tick of rounded values, is from its neighbours. Otherwise 0.
  double OddnessAt(size_t index) const;

  // Back to the unit of the readings.
  double ValueOf(double scaled) const;

 private:
  bool is_logarithmic_ = true;
  bool is_tied_ = false;
  double tick_ = 0;
  double typical_ = 1;
  std::vector<double> raw_, clean_;
  double noise_ = 0;
  double reach_ = 0;
};

// How far values must move to count, given how many tracks could move by chance.
class Suite {
 public:
  // `student` must outlive it.
  Suite(std::span<const Track> tracks, double false_alarms, StudentT& student);

  // The chance of a false change that one test may have, if a track has room for so many.
  double Chance(double tests) const { return chance_ / tests; }
  // The size of t that has this chance.
  double Critical(double tests, size_t freedom) const;

  // The correlation between neighbours in a typical track, or 0 unless it is clearly positive.
  double correlation() const { return correlation_; }

  // The chance that a reading is an outlier of this signed size or more, in a track that has had
  // none yet.
  double FirstOutlierRate(double size) const;
  // True if many of the tied tracks jump to and fro by this much or more.
  bool IsCommonTick(double size) const;

 private:
  // For one sign, the sizes of each track's largest and second largest outlier, ascending.
  struct Extremes {
    std::vector<double> largest, second;
  };

  void NoteOutliers(const Track& track);

  StudentT& student_;
  size_t tracks_;
  double chance_;
  double mean_size_ = 0;
  double correlation_ = 0;
  Extremes up_, down_;
  std::vector<double> ticks_;  // Of the tied tracks, ascending.
};

// By how much the correlation between neighbours multiplies the variance of a mean of `count`.
double Inflation(double correlation, size_t count);

}  // namespace benchsieve::trend
