// Applies the operators of the expression language to values.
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

// Returns false for False, 0, "" and null.
bool IsTrue(const Value& value);

// Converts a value for arithmetic. Text is parsed, and booleans become 0 and 1.
absl::StatusOr<Value> ToNumber(const Value& value);

// Compares exactly, for any mix of integers and floats. REQUIRES: both are numbers.
bool NumberLess(const Value& a, const Value& b);

// Fails for infinity and NaN.
absl::StatusOr<Value> Finite(double number);

// This error is for a null or a missing item, as opposed to a wrong one. A caller may excuse it
// where a value is optional.
absl::Status MissingValueError(const std::string& message);
bool IsMissingValue(const absl::Status& status);

}  // namespace benchsieve::expr
