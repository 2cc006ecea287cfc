#include "trend/track.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "stats/summary.h"

namespace benchsieve::trend {
namespace {

// Of the distances between values that are `lag` apart, with none counted as more than `most`.
double MeanSquaredDifference(std::span<const double> values, size_t lag, double most) {
  double total = 0;
  for (size_t i = lag; i < values.size(); ++i) {
    const double difference = std::min(std::abs(values[i] - values[i - lag]), most);
    total += difference * difference;
  }
  return total / static_cast<double>(values.size() - lag);
}

double NoiseOf(std::span<const double> values) {
  constexpr double kMedianToDeviation = 1.4826;
  std::vector<double> differences(values.size() - 1);
  for (size_t i = 1; i < values.size(); ++i) {
    differences[i - 1] = std::abs(values[i] - values[i - 1]);
  }
  const double rough = kMedianToDeviation * UnsortedQuantile(std::move(differences), 0.5);
  // A median wastes most of the values, so it only says where to clip them.
  return std::max(kLeastNoise, std::sqrt(MeanSquaredDifference(values, 1, 3 * rough) / 2));
}

double MedianAround(std::span<const double> values, size_t index) {
  const size_t first = std::clamp<size_t>(index, 2, values.size() - 3) - 2;
  const std::span<const double> five = values.subspan(first, 5);
  // The least and the most of any four are not the median of the five.
  const double low = std::max(std::min(five[0], five[1]), std::min(five[2], five[3]));
  const double high = std::min(std::max(five[0], five[1]), std::max(five[2], five[3]));
  return std::clamp(five[4], std::min(low, high), std::max(low, high));
}

// In first-order autoregression, differences over two places have 1 + r times the variance of
// those over one.
double CorrelationOf(const Track& track) {
  const double most = 4 * std::numbers::sqrt2 * track.noise();
  return MeanSquaredDifference(track.clean(), 2, most) /
             MeanSquaredDifference(track.clean(), 1, most) -
         1;
}

size_t CountFrom(const std::vector<double>& ascending, double least) {
  return ascending.end() - std::ranges::lower_bound(ascending, least);
}

}  // namespace

Track::Track(std::span<const Reading> readings, StudentT& student) {
  double largest = 0;
  for (const Reading& reading : readings) {
    is_logarithmic_ &= reading.median > 0;
    largest = std::max(largest, std::abs(reading.median));
  }
  typical_ = is_logarithmic_ ? std::log(readings[0].median) : largest > 0 ? largest : 1;
  raw_.reserve(readings.size());
  for (const Reading& reading : readings) {
    raw_.push_back(is_logarithmic_ ? std::log(reading.median) - typical_
                                   : reading.median / typical_);
  }
  noise_ = NoiseOf(raw_);
  // The noise of a short track is uncertain, and to cut off honest values would make it look
  // steadier than it is.
  constexpr double kHonestBeyondFence = 2.5e-4;
  const double fence =
      noise_ * student.Exceeded(kHonestBeyondFence, 0.5 * static_cast<double>(size()));
  clean_ = raw_;
  size_t outliers = 0;
  for (size_t i = 0; i < size(); ++i) {
    const double median = MedianAround(raw_, i);
    if (std::abs(raw_[i] - median) <= fence) continue;
    clean_[i] = median;
    ++outliers;
  }
  // Where many are beyond the fence, more of their kind lie within it.
  reach_ = outliers > 2 + size() / 200 ? noise_ : fence;
}

double Track::ValueOf(double scaled) const {
  return is_logarithmic_ ? std::exp(scaled + typical_) : scaled * typical_;
}

Suite::Suite(std::span<const Track> tracks, double false_alarms, StudentT& student)
    : student_(student),
      tracks_(tracks.size()),
      chance_(false_alarms / static_cast<double>(std::max<size_t>(1, tracks.size()))) {
  std::vector<double> correlations;
  double readings = 0;
  for (const Track& track : tracks) {
    NoteOutliers(track);
    mean_size_ += static_cast<double>(track.size()) / static_cast<double>(tracks.size());
    if (track.noise() == kLeastNoise) continue;
    correlations.push_back(CorrelationOf(track));
    readings += static_cast<double>(track.size());
  }
  for (Extremes* extremes : {&up_, &down_}) {
    std::ranges::sort(extremes->largest);
    std::ranges::sort(extremes->second);
  }
  if (correlations.empty()) return;
  // A step adds to the differences over two places twice, and to those over one only once.
  const double doubt = 2 / std::sqrt(readings) + 2 / mean_size_;
  const double typical = UnsortedQuantile(std::move(correlations), 0.5);
  correlation_ = typical > doubt ? typical : 0;
}

// The last two readings may be the start of a step, and so are no evidence of outliers.
void Suite::NoteOutliers(const Track& track) {
  for (Extremes* extremes : {&up_, &down_}) {
    std::array<double, 2> largest = {};
    for (size_t i = 0; i + 2 < track.size(); ++i) {
      const double size = (track.raw()[i] - track.clean()[i]) * (extremes == &up_ ? 1 : -1);
      if (size > largest[1]) largest = {std::max(largest[0], size), std::min(largest[0], size)};
    }
    if (largest[0] > 0) extremes->largest.push_back(largest[0]);
    if (largest[1] > 0) extremes->second.push_back(largest[1]);
  }
}

double Suite::Critical(double tests, size_t freedom) const {
  return student_.Exceeded(Chance(tests) / 2, static_cast<double>(std::max<size_t>(1, freedom)));
}

// Good and Turing's estimate: the tracks that have had exactly one tell how often the first comes.
// So one flaky benchmark casts no doubt on the others.
double Suite::FirstOutlierRate(double size) const {
  const Extremes& extremes = size > 0 ? up_ : down_;
  const size_t with_any = CountFrom(extremes.largest, std::abs(size));
  const size_t with_one = with_any - CountFrom(extremes.second, std::abs(size));
  const size_t with_none = std::max<size_t>(1, tracks_ - with_any);
  // If most tracks have had several, this one was lucky.
  const size_t firsts = std::max<size_t>(with_one, with_any > with_none ? with_none : 0);
  return std::min(0.5, static_cast<double>(firsts) / (static_cast<double>(with_none) * mean_size_));
}

double Inflation(double correlation, size_t count) {
  constexpr double kMostCorrelation = 0.8;
  const double r = std::clamp(correlation, 0.0, kMostCorrelation);
  const auto n = static_cast<double>(count);
  return (1 + r) / (1 - r) - 2 * r * (1 - std::pow(r, n)) / (n * (1 - r) * (1 - r));
}

}  // namespace benchsieve::trend
