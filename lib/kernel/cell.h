// The types of a kernel's arguments. A cell is one element of a vector or matrix, and consists of
// one scalar, or of two parts if it is complex.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "expr/value.h"
#include "text/status.h"

namespace benchsieve::kernel {

enum class ScalarType { kChar, kInt, kLong, kFloat, kDouble };

struct CellType {
  std::string_view name;
  ScalarType part;
  size_t parts;  // 2 for a complex number.
  size_t bytes;

  bool is_integer() const { return part != ScalarType::kFloat && part != ScalarType::kDouble; }
};

inline constexpr CellType kCellTypes[] = {
    {"char", ScalarType::kChar, 1, 1},        {"int", ScalarType::kInt, 1, 4},
    {"long", ScalarType::kLong, 1, 8},        {"float", ScalarType::kFloat, 1, 4},
    {"double", ScalarType::kDouble, 1, 8},    {"complex", ScalarType::kFloat, 2, 8},
    {"zcomplex", ScalarType::kDouble, 2, 16},
};
inline constexpr const CellType& kChar = kCellTypes[0];
inline constexpr const CellType& kInt = kCellTypes[1];
inline constexpr const CellType& kLong = kCellTypes[2];

// Calls `visit` with a zero of the C++ type of `part`.
template <typename Visit>
auto WithScalarType(ScalarType part, Visit visit) {
  if (part == ScalarType::kChar) return visit(char{});
  if (part == ScalarType::kInt) return visit(int32_t{});
  if (part == ScalarType::kLong) return visit(int64_t{});
  return part == ScalarType::kFloat ? visit(float{}) : visit(double{});
}

// Fails unless the value is a whole number within the bounds. `8 / 2` counts, although it is a
// float.
absl::StatusOr<int64_t> ToInteger(const expr::Value& value, int64_t least, int64_t most);

// Returns the bytes of `value` as a scalar of this type. Fails if it does not fit.
absl::StatusOr<std::string> Encode(const expr::Value& value, ScalarType part);

}  // namespace benchsieve::kernel
