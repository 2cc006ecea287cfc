// Formats a fraction as a percentage for a sentence.
#pragma once

#include <string>

#include "text/number/format.h"

namespace benchsieve {

// `1.2%`, `15%`.
inline std::string RoundPercent(double fraction) {
  return FormatFixed(100 * fraction, fraction < 0.0995 ? 1 : 0) + '%';
}

}  // namespace benchsieve
