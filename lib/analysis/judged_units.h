// How each unit is judged: in which direction, against which threshold, and whether with
// statistics. Every analysis with a verdict asks here.
#pragma once

#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "analysis/options.h"
#include "record/unit_table.h"
#include "text/diagnostic.h"

namespace benchsieve {

struct JudgedUnit {
  std::string_view name;                      // Tidy.
  Direction direction = Direction::kUnknown;  // Without one, a change is neither good nor bad.
  bool exact = false;                         // It counts things, and needs no statistics.
  double threshold = 0;
  bool has_own_threshold = false;  // A flag names this unit.
};

JudgedUnit HowToJudge(const UnitTable& units, UnitId tidy_unit, const AnalysisOptions& options);

// A warning for each unit that has a threshold of its own, and for which `is_used` says no.
std::vector<Diagnostic> IdleThresholdWarnings(const AnalysisOptions& options,
                                              const std::function<bool(std::string_view)>& is_used);

// True if going from one value to the other is a rise by more than `threshold`, a fraction.
bool RisesPastThreshold(double from, double to, double threshold, std::string_view tidy_unit);

// The threshold for a count that flickers, as amortised B/op does, where there are too few values
// to see that in one benchmark. Flicker goes both ways, so the small falls of the other benchmarks
// show its size. `falls` and the result are fractions.
double FlickerThreshold(double threshold, std::span<const double> falls);

// Finds a rate that is only a constant divided by a time, as Go's MB/s is. Such a rate is not
// judged, since it would report every change twice. If the work per operation changed, the rate
// says something new.
class DerivedRateTest {
 public:
  explicit DerivedRateTest(std::string_view tidy_rate_unit);

  // Takes the two values of one sample.
  void Add(double rate, double time);
  bool IsDerived() const { return most_ > 0 && least_ <= most_; }

 private:
  double rounding_;
  double least_ = 0;  // The range of constants that all samples so far allow.
  double most_;
};

}  // namespace benchsieve
