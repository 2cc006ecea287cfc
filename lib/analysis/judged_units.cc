#include "analysis/judged_units.h"

#include <algorithm>
#include <cmath>

namespace benchsieve {

JudgedUnit HowToJudge(const UnitTable& units, UnitId tidy_unit, const AnalysisOptions& options) {
  const std::string_view name = units[tidy_unit];
  const auto own = options.unit_thresholds.find(std::string(name));
  const bool has_own = own != options.unit_thresholds.end();
  return {.name = name,
          .direction = units.DirectionOf(tidy_unit),
          .exact = name == "allocs/op" || name == "B/op" || units.IsExact(tidy_unit),
          .threshold = has_own ? own->second : options.threshold,
          .has_own_threshold = has_own};
}

std::vector<Diagnostic> IdleThresholdWarnings(
    const AnalysisOptions& options, const std::function<bool(std::string_view)>& is_used) {
  std::vector<Diagnostic> warnings;
  for (const auto& [unit, threshold] : options.unit_thresholds) {
    if (!is_used(unit))
      warnings.push_back({.message = "--threshold: no result has the unit " + unit});
  }
  return warnings;
}

bool RisesPastThreshold(double from, double to, double threshold, std::string_view tidy_unit) {
  // Amortised bytes flicker between 0 and 1.
  const double least_rise = tidy_unit == "B/op" ? 8 : 0;
  // 100 to 107 is not above 7%, however 0.07 * 100 rounds.
  constexpr double kSlack = 1 + 1e-12;
  return to - from > threshold * std::abs(from) * kSlack && to - from >= least_rise;
}

double FlickerThreshold(double threshold, std::span<const double> falls) {
  double flicker = 0;
  for (const double fall : falls) {
    // A fall above the threshold may be a real saving, which must not hide a regression.
    if (fall <= threshold) flicker = std::max(flicker, fall);
  }
  return std::max(threshold, 3 * flicker);
}

// Go rounds to 0.01 MB/s.
DerivedRateTest::DerivedRateTest(std::string_view tidy_rate_unit)
    : rounding_(tidy_rate_unit == "B/s" ? 0.005e6 : 0), most_(INFINITY) {}

void DerivedRateTest::Add(double rate, double time) {
  // Harnesses print as few as three digits.
  constexpr double kRelativeRounding = 0.006;
  least_ = std::max(least_, (rate * (1 - kRelativeRounding) - rounding_) * time);
  most_ = std::min(most_, (rate * (1 + kRelativeRounding) + rounding_) * time);
}

}  // namespace benchsieve
