// Judges a series against the class that `--max` allows. The selected model is not enough for that:
// growth between two classes, or growth that begins at the largest sizes, fits no model well, and
// the least bad one may be within the limit. So the measured costs are also compared with it.
#pragma once

#include <optional>
#include <span>

#include "fit/growth.h"
#include "fit/model.h"
#include "fit/model_selection.h"

namespace benchsieve::fit {

// How the measured cost rose from one size to a larger one.
struct Rise {
  double from_n = 0;
  double to_n = 0;
  double factor = 0;
  double allowed = 0;  // The factor by which the limit's own term rises.

  // Returns the k for which n^k rises by the same factor.
  double Exponent() const;
};

struct LimitCheck {
  LimitVerdict verdict = LimitVerdict::kWithin;
  // A rise beyond the limit over several sizes, up to the largest, that no single jump explains.
  std::optional<Rise> excess;
  // A jump between two neighbouring sizes, as when a cache fills. If the verdict is kWithin, it is
  // why the selected model is beyond the limit. Otherwise it comes too late to tell what follows.
  std::optional<Rise> jump;
};

// REQUIRES: `selection` was made from `observations`.
LimitCheck CheckLimit(std::span<const Observation> observations, const ModelSelection& selection,
                      Growth limit);

}  // namespace benchsieve::fit
