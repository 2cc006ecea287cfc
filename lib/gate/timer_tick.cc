#include "gate/timer_tick.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>
#include <vector>

#include "os/parallel.h"
#include "record/multiples.h"
#include "record/unit.h"
#include "stats/sort.h"

namespace benchsieve {
namespace {

// Outliers are left out, or a steady sample with one would seem to have a huge tick.
std::vector<double> SortedKept(std::vector<double> logs) {
  thread_local std::vector<double> scratch;
  SortValues(logs, scratch);
  logs.resize(logs.size() - WorstToDrop(logs.size()));
  return logs;
}

double SmallestStep(const std::vector<double>& logs, double sign) {
  const std::vector<double> kept = SortedKept(logs);
  double step = INFINITY;
  double previous = std::exp(sign * kept[0]);
  for (size_t i = 1; i < kept.size(); ++i) {
    if (kept[i] == kept[i - 1]) continue;
    const double value = std::exp(sign * kept[i]);
    step = std::min(step, std::abs(value - std::exchange(previous, value)));
  }
  return step;
}

bool AreWholeTicks(const LogSamples& samples, double sign, double tick) {
  const auto is_whole = [&](double log) {
    const double value = std::exp(sign * log);
    return tick > 0 && value > tick / 2 && IsWholeTicks(value, tick);
  };
  return std::ranges::all_of(samples.base, is_whole) && std::ranges::all_of(samples.next, is_whole);
}

// A rounding error is uniform over one tick, which gives it a variance of a twelfth of its square.
double RoundingVariance(const std::vector<double>& logs, double sign, double tick) {
  const std::vector<double> kept = SortedKept(logs);
  const double mean =
      std::accumulate(kept.begin(), kept.end(), 0.0) / static_cast<double>(kept.size());
  return std::pow(tick / std::exp(sign * mean), 2) / 12;
}

}  // namespace

double MillisecondIn(std::string_view unit) {
  if (!IsTime(unit)) return 0;
  const std::string_view numerator = unit.substr(0, unit.find('/'));
  const Multiple* time = FindTimeUnit(numerator.substr(numerator.rfind('-') + 1));
  return time == nullptr ? 0 : FindTimeUnit("ms")->factor() / time->factor();
}

bool IsWholeTicks(double value, double tick) {
  return std::abs(value / tick - std::round(value / tick)) <= 0.01;
}

void AllowForTimerTick(std::span<LogSamples> unit, std::span<const double> signs,
                       std::string_view name, bool interleaved) {
  const double millisecond = MillisecondIn(name);
  if (interleaved && millisecond == 0) return;
  std::vector<double> steps(unit.size());
  ParallelFor(unit.size(), [&](Tasks& tasks) {
    while (const auto i = tasks.Next()) {
      steps[*i] =
          std::min(SmallestStep(unit[*i].base, signs[*i]), SmallestStep(unit[*i].next, signs[*i]));
    }
  });
  const double least_step = std::ranges::min(steps);
  ParallelFor(unit.size(), [&](Tasks& tasks) {
    while (const auto i = tasks.Next()) {
      LogSamples& samples = unit[*i];
      // Another benchmark's fine steps do not show that one which never varies has a fine timer
      // too.
      const bool tries_millisecond =
          std::isinf(steps[*i]) && (std::isinf(least_step) || least_step < millisecond);
      const bool is_whole_ms = tries_millisecond && AreWholeTicks(samples, signs[*i], millisecond);
      double tick = is_whole_ms ? millisecond : least_step;
      if ((interleaved && tick < 0.99 * millisecond) || !AreWholeTicks(samples, signs[*i], tick)) {
        // Some harnesses print whole nanoseconds, which the fastest benchmarks never leave.
        tick = millisecond / 1e6;
        const bool may_be_whole_ns = std::isinf(steps[*i]) && least_step > 0.99 * tick;
        if (!may_be_whole_ns || !AreWholeTicks(samples, signs[*i], tick)) continue;
      }
      samples.least_base_variance = RoundingVariance(samples.base, signs[*i], tick);
      samples.least_new_variance = RoundingVariance(samples.next, signs[*i], tick);
    }
  });
}

}  // namespace benchsieve
