// The values of flags that `gate`, `trend` and `outliers` share.
#pragma once

#include <map>
#include <string>
#include <string_view>

#include "text/status.h"

namespace benchsieve {

absl::StatusOr<double> ParseFalseAlarms(std::string_view text);

// `PERCENT` sets `general`, and `UNIT=PERCENT` an entry of `by_unit`.
absl::Status SetThreshold(std::string_view text, double& general,
                          std::map<std::string, double>& by_unit);

}  // namespace benchsieve
