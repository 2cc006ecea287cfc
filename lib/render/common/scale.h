// Formats numbers with SI or binary prefixes, as benchstat's tables do.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "render/common/style.h"

namespace benchsieve {

// A prefix and a number of decimals that show values to at least four digits: `1.518µ`, `64.00Ki`.
class Scale {
 public:
  // Suits the smallest of `values` that is not zero. Bytes take powers of 1024.
  Scale(std::span<const double> values, bool counts_bytes);

  std::string Format(double value, const Style& style) const;

 private:
  double factor_ = 1;
  std::string_view prefix_;
  int decimals_ = 3;
};

// Formats one value of `unit` on a scale of its own.
std::string FormatScaled(double value, std::string_view unit, const Style& style);

}  // namespace benchsieve
