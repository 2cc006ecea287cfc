// Words one series of a scaling study for a terminal.
#pragma once

#include <optional>
#include <string>

#include "fit/report.h"
#include "render/common/style.h"

namespace benchsieve::fit {

// What follows the series' name and unit: a headline, a row for each count, and the verdict.
std::string ScalingText(const Series& series, const Study& study,
                        std::optional<double> min_efficiency, const Style& style);

}  // namespace benchsieve::fit
