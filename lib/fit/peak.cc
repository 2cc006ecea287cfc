#include "fit/peak.h"

#include "fit/magnitude.h"
#include "record/unit.h"
#include "text/diagnostic.h"
#include "text/strings.h"

namespace benchsieve::fit {

absl::StatusOr<Peak> ParsePeak(std::string_view text) {
  const size_t equals = text.rfind('=');
  const double value = ParseSize(text.substr(equals + 1)).value_or(0);
  if (equals == 0 || equals == kNowhere || value <= 0) {
    return Error("%s is not UNIT=VALUE with a value above 0, such as Gflop/s=48", Quoted(text));
  }
  return Peak{std::string(text.substr(0, equals)), value};
}

std::optional<double> PeakIn(std::string_view unit, std::span<const Peak> peaks) {
  std::optional<double> found;
  for (const Peak& peak : peaks) {
    if (const auto factor = ConversionFactor(peak.unit, unit)) found = peak.value * *factor;
  }
  return found;
}

}  // namespace benchsieve::fit
