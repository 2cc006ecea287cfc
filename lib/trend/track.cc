#include "trend/track.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <numbers>

#include "stats/summary.h"
#include "trend/ramp.h"

namespace benchsieve::trend {
namespace {

// With none counted as more than `most`.
double MeanSquare(std::span<const double> sizes, double most) {
  double total = 0;
  for (const double size : sizes) total += std::min(size * size, most * most);
  return total / static_cast<double>(sizes.size());
}

// Between the values that are `lag` apart.
std::vector<double> DistancesOf(std::span<const double> values, size_t lag) {
  std::vector<double> distances(values.size() - lag);
  for (size_t i = lag; i < values.size(); ++i)
    distances[i - lag] = std::abs(values[i] - values[i - lag]);
  return distances;
}

// How far rounded values jump when they do: the least jump, or a larger one that is common. It is 0
// if there are so few jumps that they may all be steps, or those of one outlier.
double TickOf(std::vector<double> distances) {
  const size_t common = std::max<size_t>(6, distances.size() / 5);
  std::erase(distances, 0.0);
  if (distances.size() < 4) return 0;
  std::ranges::sort(distances, std::greater());
  return distances[std::min(common, distances.size() - 1)];
}

double MedianAround(std::span<const double> values, size_t index) {
  const size_t first = std::clamp<size_t>(index, 2, values.size() - 3) - 2;
  const std::span<const double> five = values.subspan(first, 5);
  // The least and the most of any four are not the median of the five.
  const double low = std::max(std::min(five[0], five[1]), std::min(five[2], five[3]));
  const double high = std::min(std::max(five[0], five[1]), std::max(five[2], five[3]));
  return std::clamp(five[4], std::min(low, high), std::max(low, high));
}

double MeanSquaredDifference(std::span<const double> values, size_t lag, double noise) {
  return MeanSquare(DistancesOf(values, lag), 4 * std::numbers::sqrt2 * noise);
}

// In first-order autoregression, differences over two places have 1 + r times the variance of
// those over one. But a slope adds to them too.
double CorrelationOf(const Track& track) {
  return MeanSquaredDifference(track.clean(), 2, track.noise()) /
             MeanSquaredDifference(track.clean(), 1, track.noise()) -
         1;
}

// Of the second differences over `lag` places, to which a slope adds only at its corners.
double MeanSquaredBend(std::span<const double> values, size_t lag, double noise) {
  std::vector<double> bends;
  bends.reserve(values.size());
  for (size_t i = 2 * lag; i < values.size(); ++i) {
    bends.push_back(values[i] - 2 * values[i - lag] + values[i - 2 * lag]);
  }
  return MeanSquare(bends, 4 * std::sqrt(6.0) * noise);
}

// The track's ramp is taken out, and second differences are blind to what slopes remain.
double CorrelationWithoutCreep(const Track& track) {
  std::vector<double> level = track.clean();
  const Ramp ramp = BestRamp(Sums(level), {0, level.size()});
  for (size_t i = 0; i < level.size(); ++i) level[i] -= ramp.At(i);
  // A ramp that stands in for a step only adds corners.
  const bool helps =
      MeanSquaredBend(level, 2, track.noise()) < MeanSquaredBend(track.clean(), 2, track.noise());
  const std::vector<double>& values = helps ? level : track.clean();
  const double near = MeanSquaredBend(values, 1, track.noise());
  if (near < kLeastNoise * kLeastNoise) return 0;
  const double ratio = MeanSquaredBend(values, 2, track.noise()) / near;
  // In first-order autoregression the ratio is (1 + r)(3 - r²) / (3 - r), which rises with r.
  double r = 0;
  for (double move = 0.5; move > 1e-3; move /= 2) {
    r += (1 + r) * (3 - r * r) / (3 - r) < ratio ? move : -move;
  }
  return r;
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
  constexpr double kMedianToDeviation = 1.4826;
  const std::vector<double> distances = DistancesOf(raw_, 1);
  const double rough = kMedianToDeviation * UnsortedQuantile(distances, 0.5);
  // If most neighbours tie, the jumps of the others are the noise. The ticks of a logarithm differ.
  is_tied_ = rough == 0;
  tick_ = is_tied_ ? TickOf(distances) : 0;
  const double jump = 1.5 * tick_;
  // A median wastes most of the values, so it only says where to clip them.
  noise_ = std::max(kLeastNoise, std::sqrt(MeanSquare(distances, std::max(3 * rough, jump)) / 2));
  // The noise of a short track is uncertain, and to cut off honest values would make it look
  // steadier than it is.
  constexpr double kHonestBeyondFence = 2.5e-4;
  const double fence = std::max(
      jump, noise_ * student.Exceeded(kHonestBeyondFence, 0.5 * static_cast<double>(size())));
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
  // Ticks are far from normal, and any of them may come in a row.
  if (tick_ > 0) reach_ = 0;
}

double Track::OddnessAt(size_t index) const {
  return raw_[index] - (is_tied_ ? MedianAround(raw_, index) : clean_[index]);
}

double Track::ValueOf(double scaled) const {
  return is_logarithmic_ ? std::exp(scaled + typical_) : scaled * typical_;
}

Suite::Suite(std::span<const Track> tracks, double false_alarms, StudentT& student)
    : student_(student),
      tracks_(tracks.size()),
      chance_(false_alarms / static_cast<double>(std::max<size_t>(1, tracks.size()))) {
  std::vector<double> correlations, without_creep;
  double readings = 0;
  for (const Track& track : tracks) {
    NoteOutliers(track);
    if (track.is_tied()) ticks_.push_back(track.tick());
    mean_size_ += static_cast<double>(track.size()) / static_cast<double>(tracks.size());
    if (track.noise() == kLeastNoise) continue;
    correlations.push_back(CorrelationOf(track));
    without_creep.push_back(CorrelationWithoutCreep(track));
    readings += static_cast<double>(track.size());
  }
  for (Extremes* extremes : {&up_, &down_}) {
    std::ranges::sort(extremes->largest);
    std::ranges::sort(extremes->second);
  }
  std::ranges::sort(ticks_);
  if (correlations.empty()) return;
  // A step adds to the differences over two places twice, and to those over one only once.
  const double doubt = 2 / std::sqrt(readings) + 2 / mean_size_;
  // The plain estimate is the more precise, and stands unless it is clearly made of creep.
  const double plain = UnsortedQuantile(std::move(correlations), 0.5);
  const double level = UnsortedQuantile(std::move(without_creep), 0.5);
  const double typical = plain - level > doubt ? level : plain;
  correlation_ = typical > doubt ? typical : 0;
}

// The last two readings may be the start of a step, and so are no evidence of outliers.
void Suite::NoteOutliers(const Track& track) {
  for (Extremes* extremes : {&up_, &down_}) {
    std::array<double, 2> largest = {};
    for (size_t i = 0; i + 2 < track.size(); ++i) {
      const double size = track.OddnessAt(i) * (extremes == &up_ ? 1 : -1);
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

bool Suite::IsCommonTick(double size) const {
  return 10 * CountFrom(ticks_, std::abs(size)) > ticks_.size();
}

double Inflation(double correlation, size_t count) {
  constexpr double kMostCorrelation = 0.8;
  const double r = std::clamp(correlation, 0.0, kMostCorrelation);
  const auto n = static_cast<double>(count);
  return (1 + r) / (1 - r) - 2 * r * (1 - std::pow(r, n)) / (n * (1 - r) * (1 - r));
}

}  // namespace benchsieve::trend
