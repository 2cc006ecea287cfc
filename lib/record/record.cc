#include "record/record.h"

#include "absl/container/inlined_vector.h"

namespace benchsieve {

void Sink::OnRepetitions(const Repetitions& repetitions) {
  const auto& [name, config, units, iterations, values, first_line] = repetitions;
  absl::InlinedVector<Measurement, 8> measurements(units.size());
  for (size_t row = 0; row < iterations.size(); ++row) {
    for (size_t i = 0; i < units.size(); ++i) {
      measurements[i] = {units[i], values[row * units.size() + i]};
    }
    OnResult({name, config, iterations[row], measurements, first_line + static_cast<int64_t>(row)});
  }
}

}  // namespace benchsieve
