// Works out how well a program uses more nodes, ranks or threads: its speed-up and efficiency at
// each count, and the serial fraction that explains them. docs/reference/fit.md has the formulas.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "fit/model.h"
#include "record/unit.h"

namespace benchsieve::fit {

// A kind of scaling study.
struct Study {
  std::string_view name;
  std::string_view law;
  bool grows_problem = false;  // The work grows in step with the count.
};

inline constexpr Study kStudies[] = {{"strong", "Amdahl's law"},
                                     {"weak", "Gustafson's law", /*grows_problem=*/true}};

constexpr size_t kLeastScalingPoints = 2;

// What a unit's values do when a program scales perfectly.
enum class Measure : uint8_t {
  kCost,        // They fall in a strong study, and stay level in a weak one.
  kPace,        // Simulated time per real time. They rise, or stay level in a weak study.
  kThroughput,  // Work of the whole job per time. They rise in both.
};

// A unit with no direction is a cost.
Measure MeasureOf(std::string_view unit, Direction direction);

// How a value compares with that of the base. Shares are fractions, and none is cut off.
struct Gain {
  double speedup = 1;
  double efficiency = 1;
  std::optional<double> serial;  // The serial share that explains it. Nothing at the base.
};

class Scaling {
 public:
  // The first observation is the base. `study` must outlive the result.
  // REQUIRES: there is an observation, n ascends, and every n and y is above 0.
  Scaling(const Study& study, Measure measure, std::span<const Observation> observations);

  double base() const { return base_.n; }

  // By least squares over all observations. Nothing if there is only the base.
  std::optional<double> serial_fraction() const { return serial_fraction_; }

  // REQUIRES: n and y are above 0.
  Gain GainOf(Observation observation) const;

  // The value that the study's law gives with that fraction. A fraction outside 0 to 1 can leave
  // the law without one.
  std::optional<double> ValueAt(double n) const;

 private:
  // The speed-up that a level value stands for, at p times the base's count.
  double WorkAt(double p) const;

  const Study* study_;
  Measure measure_;
  Observation base_;
  std::optional<double> serial_fraction_;
};

// An efficiency that equals the limit but for rounding is not under it.
constexpr bool IsUnder(double efficiency, double limit) { return efficiency < limit * (1 - 1e-12); }

}  // namespace benchsieve::fit
