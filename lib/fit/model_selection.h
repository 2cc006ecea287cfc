// Fits the models of every complexity class to a series, and selects the best one and its rivals.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "fit/model.h"

namespace benchsieve::fit {

// With fewer sizes than this, too many models fit whatever the truth is.
constexpr size_t kLeastPoints = 5;

// Says whether a cost keeps to the class that `--max` allows, from the best case to the worst.
enum class LimitVerdict {
  kWithin,
  kUndecided,
  kExceeds,
};

struct ModelSelection {
  Model best;
  std::vector<Model> rivals;  // Those that fit nearly as well, in the order of their classes.

  // True if even the best model predicts badly.
  bool IsPoor() const;
  // The classes of the rivals, in order, without that of the best model.
  std::vector<Growth> OtherGrowths() const;
  // The best model's value, in a range that spans its interval and those of the rivals.
  Prediction Predict(double n, StudentT& student) const;
  // Judges by the models alone. It is undecided if the best exceeds the limit and a rival does not.
  LimitVerdict VerdictOn(Growth limit) const;
};

// Returns nothing if no model is plausible. REQUIRES: at least kLeastPoints observations, in
// ascending order of distinct n >= 1, with y > 0.
std::optional<ModelSelection> SelectModel(std::span<const Observation> observations);

}  // namespace benchsieve::fit
