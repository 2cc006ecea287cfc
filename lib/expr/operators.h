// What the operators do to values.
#pragma once

#include "expr/value.h"
#include "text/status.h"

namespace benchsieve::expr {

// clang-format off
enum class Operator {
  kOr, kAnd, kNot,
  kEqual, kNotEqual, kLess, kGreater, kLessOrEqual, kGreaterOrEqual,
  kAdd, kSubtract, kMultiply, kDivide, kFloorDivide, kRemainder, kPower,
  kJoin, kNegate, kPlus,
};
// clang-format on

// Both work item by item on lists.
absl::StatusOr<Value> Apply(Operator op, const Value& operand);
absl::StatusOr<Value> Apply(Operator op, const Value& left, const Value& right);

// False for False, 0, "" and null.
bool IsTrue(const Value& value);

// An operand of arithmetic: text is converted, and booleans are 0 and 1.
absl::StatusOr<Value> ToNumber(const Value& value);

// Exact for any mix of integers and floats. REQUIRES: both are numbers.
bool NumberLess(const Value& a, const Value& b);

// An error for infinity and NaN.
absl::StatusOr<Value> Finite(double number);

// An error that comes of a null or a missing item, and not of a wrong one.
absl::Status Lacking(const std::string& message);
bool IsLacking(const absl::Status& status);

}  // namespace benchsieve::expr
