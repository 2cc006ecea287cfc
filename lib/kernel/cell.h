// The types of a kernel's scalars, and of the cells of its operands.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "expr/value.h"
#include "text/status.h"

namespace benchsieve::kernel {

enum class Part { kChar, kInt, kLong, kFloat, kDouble };

struct CellType {
  std::string_view name;
  Part part;
  size_t parts;  // 2 for a complex number.
  size_t bytes;

  bool is_integer() const { return part != Part::kFloat && part != Part::kDouble; }
};

inline constexpr CellType kCellTypes[] = {
    {"char", Part::kChar, 1, 1},        {"int", Part::kInt, 1, 4},
    {"long", Part::kLong, 1, 8},        {"float", Part::kFloat, 1, 4},
    {"double", Part::kDouble, 1, 8},    {"complex", Part::kFloat, 2, 8},
    {"zcomplex", Part::kDouble, 2, 16},
};
inline constexpr const CellType& kChar = kCellTypes[0];
inline constexpr const CellType& kInt = kCellTypes[1];
inline constexpr const CellType& kLong = kCellTypes[2];

// Calls `visit` with a zero of the C++ type of `part`.
template <typename Visit>
auto WithPart(Part part, Visit visit) {
  if (part == Part::kChar) return visit(char{});
  if (part == Part::kInt) return visit(int32_t{});
  if (part == Part::kLong) return visit(int64_t{});
  return part == Part::kFloat ? visit(float{}) : visit(double{});
}

// A whole number within the bounds. `8 / 2` is one, although it is a float.
absl::StatusOr<int64_t> ToInteger(const expr::Value& value, int64_t least, int64_t most);

// The bytes of `value` as one part of a cell. Fails if it does not fit.
absl::StatusOr<std::string> Encode(const expr::Value& value, Part part);

}  // namespace benchsieve::kernel
