#include "query/filter_sink.h"

namespace benchsieve {

void FilterSink::BeginInput(const Input& input) {
  matcher_.SetLabel(input.label);
  next_.BeginInput(input);
}

void FilterSink::OnResult(const Result& result) {
  if (!tests_units_) {
    if (matcher_.Matches(result.config, result.name, /*unit=*/0)) next_.OnResult(result);
    return;
  }
  kept_.clear();
  for (const Measurement& measurement : result.measurements) {
    if (matcher_.Matches(result.config, result.name, measurement.unit)) {
      kept_.push_back(measurement);
    }
  }
  if (kept_.empty()) return;
  Result narrowed = result;
  narrowed.measurements = kept_;
  next_.OnResult(narrowed);
}

}  // namespace benchsieve
