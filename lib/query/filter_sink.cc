#include "query/filter_sink.h"

namespace benchsieve {

void FilterSink::BeginInput(const Input& input) {
  matcher_.SetLabel(input.label);
  has_dropped_.push_back(false);
  next_.BeginInput(input);
}

void FilterSink::OnResult(const Result& result) {
  if (!tests_units_) {
    return matcher_.Matches(result.config, result.name, /*unit=*/0) ? next_.OnResult(result)
                                                                    : Drop();
  }
  kept_.clear();
  for (const Measurement& measurement : result.measurements) {
    if (matcher_.Matches(result.config, result.name, measurement.unit)) {
      kept_.push_back(measurement);
    }
  }
  if (kept_.empty()) return Drop();
  Result narrowed = result;
  narrowed.measurements = kept_;
  next_.OnResult(narrowed);
}

void FilterSink::OnRepetitions(const Repetitions& repetitions) {
  const auto& [name, config, units, iterations, values, first_line] = repetitions;
  if (!tests_units_) {
    return matcher_.Matches(config, name, /*unit=*/0) ? next_.OnRepetitions(repetitions) : Drop();
  }
  kept_positions_.clear();
  kept_units_.clear();
  for (size_t position = 0; position < units.size(); ++position) {
    if (!matcher_.Matches(config, name, units[position])) continue;
    kept_positions_.push_back(position);
    kept_units_.push_back(units[position]);
  }
  if (kept_units_.empty()) return Drop();
  kept_values_.clear();
  for (size_t row = 0; row < values.size(); row += units.size()) {
    for (const size_t position : kept_positions_) kept_values_.push_back(values[row + position]);
  }
  next_.OnRepetitions({name, config, kept_units_, iterations, kept_values_, first_line});
}

}  // namespace benchsieve
