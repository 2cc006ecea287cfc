#include "fit/scaling.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "record/multiples.h"
#include "text/strings.h"

namespace benchsieve::fit {
namespace {

// Simulations count their own time in these too. Tau is the time unit of Lennard-Jones models.
constexpr std::string_view kSimulatedTimes[] = {"fs", "tau", "day", "days", "year", "years"};

bool EndsInTime(std::string_view words) {
  const std::string_view word = words.substr(words.rfind('-') + 1);
  return FindTimeUnit(word) != nullptr || std::ranges::count(kSimulatedTimes, word) > 0;
}

}  // namespace

Measure MeasureOf(std::string_view unit, Direction direction) {
  if (direction != Direction::kHigher) return Measure::kCost;
  const std::vector<std::string_view> sides = Split(unit, '/');
  return sides.size() == 2 && std::ranges::all_of(sides, EndsInTime) ? Measure::kPace
                                                                     : Measure::kThroughput;
}

Scaling::Scaling(const Study& study, Measure measure, std::span<const Observation> observations)
    : study_(&study), measure_(measure), base_(observations.front()) {
  if (observations.size() < kLeastScalingPoints) return;
  // Both laws say that the lost efficiency 1 - E is the serial fraction times some x.
  double products = 0;
  double squares = 0;
  for (const Observation& observation : observations) {
    const Gain gain = GainOf(observation);
    const double x =
        study.grows_problem ? 1 - base_.n / observation.n : gain.speedup - gain.efficiency;
    products += (1 - gain.efficiency) * x;
    squares += x * x;
  }
  serial_fraction_ = products / squares;
}

double Scaling::WorkAt(double p) const {
  return study_->grows_problem && measure_ != Measure::kThroughput ? p : 1;
}

Gain Scaling::GainOf(Observation observation) const {
  const double p = observation.n / base_.n;
  const double times_better =
      measure_ == Measure::kCost ? base_.y / observation.y : observation.y / base_.y;
  const double speedup = WorkAt(p) * times_better;
  Gain gain = {.speedup = speedup, .efficiency = speedup / p};
  if (observation.n == base_.n) return gain;
  gain.serial =
      study_->grows_problem ? (p - speedup) / (p - 1) : (1 / speedup - 1 / p) / (1 - 1 / p);
  return gain;
}

std::optional<double> Scaling::ValueAt(double n) const {
  if (!serial_fraction_) return std::nullopt;
  const double f = *serial_fraction_;
  const double p = n / base_.n;
  const double speedup = study_->grows_problem ? p - f * (p - 1) : 1 / (f + (1 - f) / p);
  if (!std::isfinite(speedup) || speedup <= 0) return std::nullopt;
  const double times_better = speedup / WorkAt(p);
  return measure_ == Measure::kCost ? base_.y / times_better : base_.y * times_better;
}

}  // namespace benchsieve::fit
