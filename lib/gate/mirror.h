#pragma once

#include <string_view>

#include "gate/match.h"

namespace benchsieve {

// True if `rate` is only a constant divided by `time`, sample by sample and on both sides, as Go's
// MB/s is. If the work per operation changed, the rate says something new, and is no mirror.
// `rate_unit` is tidy.
bool MirrorsTime(const MatchedUnit& rate, std::string_view rate_unit, const MatchedUnit& time);

}  // namespace benchsieve
