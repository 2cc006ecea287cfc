#include "render/common/scale.h"

#include <algorithm>
#include <cmath>

#include "text/number/format.h"

namespace benchsieve {
namespace {

struct Prefix {
  std::string_view text;
  double factor;
  // The least values that round to 100.0, 10.00 and 1.000. They are spelled out, because a product
  // can round to the other side of a value that lies just on the edge.
  double least_with_decimals[3];
};

constexpr Prefix kDecimalPrefixes[] = {
    {"T", 1e12, {99.995e12, 9.9995e12, .99995e12}},
    {"G", 1e9, {99.995e9, 9.9995e9, .99995e9}},
    {"M", 1e6, {99.995e6, 9.9995e6, .99995e6}},
    {"k", 1e3, {99.995e3, 9.9995e3, .99995e3}},
    {"", 1, {99.995, 9.9995, .99995}},
    {"m", 1e-3, {99.995e-3, 9.9995e-3, .99995e-3}},
    {"µ", 1e-6, {99.995e-6, 9.9995e-6, .99995e-6}},
    {"n", 1e-9, {99.995e-9, 9.9995e-9, .99995e-9}},
};

constexpr Prefix Binary(std::string_view text, double factor) {
  return {text, factor, {99.995 * factor, 9.9995 * factor, .99995 * factor}};
}

constexpr Prefix kBinaryPrefixes[] = {Binary("Ti", 0x1p40), Binary("Gi", 0x1p30),
                                      Binary("Mi", 0x1p20), Binary("Ki", 0x1p10), Binary("", 1)};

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
  for (const Prefix& prefix : counts_bytes ? std::span<const Prefix>(kBinaryPrefixes)
                                           : std::span<const Prefix>(kDecimalPrefixes)) {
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

}  // namespace benchsieve
