#include "render/common/scale.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "record/multiples.h"
#include "record/unit.h"
#include "text/number/format.h"

namespace benchsieve {
namespace {

struct Prefix {
  std::string_view text;
  double factor;
  // The least values that round to 100.0, 10.00 and 1.000. Their decimal point is moved, because a
  // product can round to the other side of a value that lies just on the edge.
  double least_with_decimals[3];
};

std::vector<Prefix> WithThresholds(std::span<const Multiple> multiples) {
  std::vector<Prefix> prefixes;
  for (const Multiple& multiple : multiples) {
    prefixes.push_back({multiple.name,
                        multiple.factor(),
                        {multiple.Times(99.995), multiple.Times(9.9995), multiple.Times(.99995)}});
  }
  return prefixes;
}

// Below the last prefix, the least values for 3, 4, ... decimals.
constexpr double kLeastSmall[] = {9.9995e-1, 9.9995e-2, 9.9995e-3, 9.9995e-4,
                                  9.9995e-5, 9.9995e-6, 9.9995e-7};

int CountAbove(std::span<const double> thresholds, double value) {
  return static_cast<int>(std::ranges::count_if(thresholds, [=](double t) { return t > value; }));
}

}  // namespace

Scale::Scale(std::span<const double> values, bool counts_bytes) {
  double least = 0;
  for (const double value : values) {
    if (value != 0 && (least == 0 || std::abs(value) < least)) least = std::abs(value);
  }
  if (least == 0) return;
  static const std::vector<Prefix> binary = WithThresholds(kBinaryPrefixes);
  static const std::vector<Prefix> decimal = WithThresholds(kDecimalPrefixes);
  for (const Prefix& prefix : counts_bytes ? binary : decimal) {
    factor_ = prefix.factor;
    prefix_ = prefix.text;
    if (least < prefix.least_with_decimals[2]) continue;
    decimals_ = 1 + CountAbove(prefix.least_with_decimals, least);
    return;
  }
  decimals_ = 3 + CountAbove(kLeastSmall, least / factor_);
}

std::string Scale::Format(double value, const Style& style) const {
  return FormatFixed(value / factor_, decimals_)
      .append(style.ascii && prefix_ == "µ" ? "u" : prefix_);
}

std::string FormatScaled(double value, std::string_view unit, const Style& style) {
  return Scale({&value, 1}, CountsBytes(unit)).Format(value, style);
}

}  // namespace benchsieve
