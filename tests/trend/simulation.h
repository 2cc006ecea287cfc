// Seeded histories whose truth is known, and the rates at which `trend` finds it.
#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>
#include <random>
#include <vector>

#include "trend/detect.h"

namespace benchsieve::trend {

// The standard's distributions differ between libraries, and these must not.
class Dice {
 public:
  explicit Dice(uint64_t seed) : engine_(seed) {}

  double Uniform(double low = 0, double high = 1) {
    return low + (high - low) * (static_cast<double>(engine_() >> 11) + 0.5) * 0x1p-53;
  }
  size_t Index(size_t begin, size_t end) { return begin + engine_() % (end - begin); }
  double Normal() {
    const double radius = std::sqrt(-2 * std::log(Uniform()));
    return radius * std::cos(2 * std::numbers::pi * Uniform());
  }

 private:
  std::mt19937_64 engine_;
};

// Each series draws its standard deviation from `least` to `most`.
struct Noise {
  double least = 0.01;
  double most = 0.05;
  double correlation = 0;  // Between neighbours.
  double outliers = 0;     // The share of points that are 10% to 100% slower.
  double second_mode = 0;  // The share that is 15% slower.
  double ticks = 0;    // If set, a series starts at this many or up to one more, and is rounded.
  double flicker = 0;  // If set, the values are 2 allocations, and 3 in this share of points.
  double past = 1;     // The noise is multiplied by this before a point from 20% to 45% of the way.
};

inline Series SeriesOf(const std::vector<double>& values, std::string_view unit = "sec/op") {
  Series series = {.unit = unit,
                   .direction = UsualDirection(unit),
                   .exact_unit = unit == "allocs/op" || unit == "B/op"};
  for (const double value : values) {
    series.observations.push_back({.point = static_cast<uint32_t>(series.observations.size()),
                                   .median = value,
                                   .least = value,
                                   .most = value});
  }
  return series;
}

// The true level at each point, as a factor.
using Shape = std::function<double(size_t point)>;

inline double Flat(size_t /*point*/) { return 1; }

inline Shape StepAt(size_t at, double factor) {
  return [=](size_t point) { return point >= at ? factor : 1; };
}

inline Series Simulate(size_t points, const Shape& shape, const Noise& noise, Dice& dice) {
  const double deviation = dice.Uniform(noise.least, noise.most);
  const double fresh = std::sqrt(1 - noise.correlation * noise.correlation);
  double error = dice.Normal();
  const double level = noise.ticks > 0 ? noise.ticks + dice.Uniform() : 1e-6;
  const size_t present = noise.past == 1 ? 0 : dice.Index(points / 5, points * 9 / 20);
  std::vector<double> values;
  for (size_t point = 0; point < points; ++point) {
    error = noise.correlation * error + fresh * dice.Normal();
    double value =
        level * shape(point) * std::exp(deviation * error * (point < present ? noise.past : 1));
    if (dice.Uniform() < noise.outliers) value *= dice.Uniform(1.1, 2);
    if (dice.Uniform() < noise.second_mode) value *= 1.15;
    if (noise.flicker > 0) value = std::round(2 * shape(point)) + (dice.Uniform() < noise.flicker);
    values.push_back(noise.ticks > 0 ? std::round(value) : value);
  }
  return SeriesOf(values, noise.flicker > 0 ? "allocs/op" : "sec/op");
}

struct Scenario {
  size_t suites = 1;
  size_t series = 200;
  size_t points = 100;
  Noise noise;
  size_t stride = 4;  // One series in so many changes.
};

// What is done to a series, and whether what was found in it is right.
struct Truth {
  Shape shape;
  std::function<bool(const Series&)> is_found;
};

constexpr double kSimulatedFalseAlarms = 0.05;

// The share of steady suites in which any change is reported.
inline double FalseSuiteRate(const Scenario& scenario, Dice& dice) {
  double alarms = 0;
  for (size_t trial = 0; trial < scenario.suites; ++trial) {
    std::vector<Series> suite;
    for (size_t i = 0; i < scenario.series; ++i) {
      suite.push_back(Simulate(scenario.points, Flat, scenario.noise, dice));
    }
    DetectChanges(suite, kSimulatedFalseAlarms);
    alarms += std::ranges::any_of(suite, [](const Series& s) { return !s.changes.empty(); });
  }
  return alarms / static_cast<double>(scenario.suites);
}

// Gives some series of each suite a truth, and returns the share of those that is found.
inline double FoundRate(const Scenario& scenario, const std::function<Truth(size_t, Dice&)>& draw,
                        Dice& dice) {
  double found = 0;
  double planted = 0;
  for (size_t trial = 0; trial < scenario.suites; ++trial) {
    std::vector<Series> suite;
    std::vector<Truth> truths;
    for (size_t i = 0; i < scenario.series; ++i) {
      if (i % scenario.stride == 0) truths.push_back(draw(scenario.points, dice));
      const Shape shape = i % scenario.stride == 0 ? truths.back().shape : Flat;
      suite.push_back(Simulate(scenario.points, shape, scenario.noise, dice));
    }
    DetectChanges(suite, kSimulatedFalseAlarms);
    for (size_t i = 0; i < truths.size(); ++i)
      found += truths[i].is_found(suite[scenario.stride * i]);
    planted += static_cast<double>(truths.size());
  }
  return found / planted;
}

// Found means that the series' only change is a regression by a step within two points.
inline Truth KnownStep(size_t at, double factor) {
  return {StepAt(at, factor), [at](const Series& series) {
            if (series.changes.size() != 1) return false;
            const Change& change = series.changes[0];
            return change.kind == Change::Kind::kStep && change.Holds() && change.at + 2 >= at &&
                   change.at <= at + 2;
          }};
}

// 10%, anywhere in the middle three fifths.
inline Truth TenPercentStep(size_t points, Dice& dice) {
  return KnownStep(dice.Index(points / 5, points - points / 5), 1.1);
}

inline Truth HalfMoreAtLastPoint(size_t points, Dice& /*dice*/) {
  return KnownStep(points - 1, 1.5);
}

inline Truth QuarterMoreInLastThree(size_t points, Dice& /*dice*/) {
  return KnownStep(points - 3, 1.25);
}

inline bool OnlyCreeps(const Series& series) {
  return series.changes.size() == 1 && series.changes[0].Holds() &&
         series.changes[0].kind == Change::Kind::kCreep;
}

// 3% of the first level at each of the last 14 points.
inline Truth SteepCreep(size_t points, Dice& /*dice*/) {
  return {[foot = points - 15](size_t point) {
            return 1 + 0.03 * static_cast<double>(std::max(point, foot) - foot);
          },
          OnlyCreeps};
}

// 15% over the whole history.
inline Truth SlowCreep(size_t points, Dice& /*dice*/) {
  return {[points](size_t point) {
            return std::pow(1.15, static_cast<double>(point) / static_cast<double>(points - 1));
          },
          OnlyCreeps};
}

}  // namespace benchsieve::trend
