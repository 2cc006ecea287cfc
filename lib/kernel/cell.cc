#include "kernel/cell.h"

#include <cmath>
#include <limits>

namespace benchsieve::kernel {

absl::StatusOr<int64_t> ToInteger(const expr::Value& value, int64_t least, int64_t most) {
  if (!value.is_number() || value.number() != std::floor(value.number())) {
    return Error("%s is not a whole number", expr::Describe(value));
  }
  if (value.integer() || std::abs(value.number()) < 0x1p63) {
    const int64_t whole = value.integer() ? *value.integer() : static_cast<int64_t>(value.number());
    if (whole >= least && whole <= most) return whole;
  }
  return value.number() > 0 ? Error("%s is more than %d", expr::Describe(value), most)
                            : Error("%s is less than %d", expr::Describe(value), least);
}

absl::StatusOr<std::string> Encode(const expr::Value& value, ScalarType part) {
  return WithScalarType(part, [&]<typename Number>(Number number) -> absl::StatusOr<std::string> {
    using Limits = std::numeric_limits<Number>;
    if constexpr (Limits::is_integer) {
      ASSIGN_OR_RETURN(const int64_t whole, ToInteger(value, Limits::min(), Limits::max()));
      number = static_cast<Number>(whole);
    } else {
      if (!value.is_number()) return Error("%s is not a number", expr::Describe(value));
      if (std::abs(value.number()) > Limits::max()) {
        return Error("%s is too large for a float", expr::Describe(value));
      }
      number = static_cast<Number>(value.number());
    }
    return std::string(reinterpret_cast<const char*>(&number), sizeof number);
  });
}

}  // namespace benchsieve::kernel
