// Choosing among the models of all classes.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "fit/model.h"

namespace benchsieve::fit {

// With fewer, too many models fit whatever the truth is.
constexpr size_t kLeastPoints = 5;

// How the cost stands to a limit on its class.
enum class Standing {
  kWithin,
  kUndecided,  // The best model exceeds it, but a rival does not.
  kExceeds,
};

struct Choice {
  Model best;
  std::vector<Model> rivals;  // Those that fit nearly as well, in the order of their classes.

  // True if even the best model predicts badly.
  bool IsPoor() const;
  // The classes of the rivals, in order, without that of the best model.
  std::vector<Growth> OtherGrowths() const;
  // The best model's value, in a range that spans its interval and those of the rivals.
  Prediction Predict(double n, StudentT& student) const;
  Standing Against(Growth limit) const;
};

// Returns nothing if no model is plausible. REQUIRES: at least kLeastPoints observations, in
// ascending order of distinct n >= 1, with y > 0.
std::optional<Choice> ChooseModel(std::span<const Observation> observations);

}  // namespace benchsieve::fit
