// Formats numbers with SI or binary prefixes, as benchstat's tables do.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "plot/axis.h"
#include "render/common/style.h"

namespace benchsieve {

enum class Prefixes : uint8_t { kDecimal, kBinary, kNone };

// Bytes take powers of 1024. A unit that has a prefix of its own, as `us/op` has, takes none.
Prefixes PrefixesFor(std::string_view unit);

// benchstat puts a prefix on every unit. Only the text that must equal its own uses these.
Prefixes BenchstatPrefixesFor(std::string_view unit);

// The notation of an axis that has the prefixes for `unit`.
plot::Notation NotationFor(std::string_view unit);

// A prefix and a number of decimals that show values to at least four digits: `1.518µ`, `64.00Ki`.
class Scale {
 public:
  // Suits the smallest of `values` that is not zero.
  Scale(std::span<const double> values, Prefixes prefixes);

  std::string Format(double value, const Style& style) const;

 private:
  double factor_ = 1;
  std::string_view prefix_;
  int decimals_ = 3;
};

// Formats one value of `unit` on a scale of its own.
std::string FormatScaled(double value, std::string_view unit, const Style& style);

}  // namespace benchsieve
