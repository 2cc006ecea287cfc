#include "expr/operators.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "text/diagnostic.h"

namespace benchsieve::expr {
namespace {

using enum Operator;

std::optional<int64_t> IntegerPower(int64_t base, int64_t exponent) {
  int64_t power = 1;
  while (exponent > 0) {
    if (exponent % 2 == 1 && __builtin_mul_overflow(power, base, &power)) return std::nullopt;
    exponent /= 2;
    if (exponent > 0 && __builtin_mul_overflow(base, base, &base)) return std::nullopt;
  }
  return power;
}

// Nothing if the outcome is a float. REQUIRES: no division by zero.
std::optional<int64_t> IntegerArithmetic(Operator op, int64_t a, int64_t b) {
  int64_t outcome = 0;
  if (op == kAdd && !__builtin_add_overflow(a, b, &outcome)) return outcome;
  if (op == kSubtract && !__builtin_sub_overflow(a, b, &outcome)) return outcome;
  if (op == kMultiply && !__builtin_mul_overflow(a, b, &outcome)) return outcome;
  if (op == kPower && b >= 0) return IntegerPower(a, b);
  if (op != kFloorDivide && op != kRemainder) return std::nullopt;
  if (b == -1) return op == kRemainder ? 0 : IntegerArithmetic(kSubtract, 0, a);
  const bool rounded_up = a % b != 0 && (a < 0) != (b < 0);
  return op == kRemainder ? a % b + (rounded_up ? b : 0) : a / b - (rounded_up ? 1 : 0);
}

double FloatArithmetic(Operator op, double a, double b) {
  if (op == kAdd) return a + b;
  if (op == kSubtract) return a - b;
  if (op == kMultiply) return a * b;
  if (op == kDivide) return a / b;
  if (op == kPower) return std::pow(a, b);
  double remainder = std::fmod(a, b);
  if (remainder != 0 && (remainder < 0) != (b < 0)) remainder += b;
  // Not floor(a / b), whose quotient may round up to a whole number: 1 // 0.1 is 9.
  return op == kRemainder ? remainder + 0.0 : std::round((a - remainder) / b);
}

absl::StatusOr<Value> Arithmetic(Operator op, const Value& left, const Value& right) {
  ASSIGN_OR_RETURN(const Value a, ToNumber(left));
  ASSIGN_OR_RETURN(const Value b, ToNumber(right));
  if (b.number() == 0 && (op == kDivide || op == kFloorDivide || op == kRemainder)) {
    return Error("division by zero");
  }
  if (a.integer() && b.integer()) {
    if (const auto exact = IntegerArithmetic(op, *a.integer(), *b.integer())) return Value(*exact);
  }
  return Finite(FloatArithmetic(op, a.number(), b.number()));
}

Value BooleanAsNumber(const Value& value) {
  return value.boolean() ? Value(int64_t{*value.boolean()}) : value;
}

bool Equal(const Value& left, const Value& right) {
  const Value a = BooleanAsNumber(left), b = BooleanAsNumber(right);
  if (a.is_number() && b.is_number()) return !NumberLess(a, b) && !NumberLess(b, a);
  if (a.text() && b.text()) return *a.text() == *b.text();
  if (a.list() && b.list()) return std::ranges::equal(*a.list(), *b.list(), Equal);
  if (!a.map() || !b.map()) return a.is_null() && b.is_null();
  return a.map()->size() == b.map()->size() &&
         std::ranges::all_of(*a.map(), [&](const Map::Entry& entry) {
           const Value* other = b.map()->Find(entry.first);
           return other && Equal(entry.second, *other);
         });
}

absl::StatusOr<Value> Order(Operator op, const Value& left, const Value& right) {
  Value a = BooleanAsNumber(left), b = BooleanAsNumber(right);
  if (op == kGreater || op == kLessOrEqual) std::swap(a, b);
  const bool strict = op == kLess || op == kGreater;
  if (a.is_number() && b.is_number()) return Value(NumberLess(a, b) == strict);
  if (a.text() && b.text()) return Value((*a.text() < *b.text()) == strict);
  if (a.is_null() || b.is_null()) return MissingValueError("null cannot be compared");
  return Error("cannot compare %s with %s", Describe(left), Describe(right));
}

absl::StatusOr<Value> JoinTexts(const Value& left, const Value& right) {
  if (left.is_null() || right.is_null()) return MissingValueError("null cannot be joined");
  if (left.map() || right.map()) return Error("a map cannot be joined");
  return Value(ToText(left) + ToText(right));
}

absl::StatusOr<Value> ItemByItem(Operator op, const Value& left, const Value& right) {
  const List* const a = left.list();
  const List* const b = right.list();
  if (a && b && op == kJoin) {
    List joined = *a;
    joined.insert(joined.end(), b->begin(), b->end());
    return Value(std::move(joined));
  }
  if (a && b && a->size() != b->size()) {
    return Error("the lists differ in length: %s and %d", Counted(a->size(), "item"), b->size());
  }
  List outcomes((a ? a : b)->size());
  for (size_t i = 0; i < outcomes.size(); ++i) {
    ASSIGN_OR_RETURN(outcomes[i], Apply(op, a ? (*a)[i] : left, b ? (*b)[i] : right));
  }
  return Value(std::move(outcomes));
}

}  // namespace

absl::StatusOr<Value> Apply(Operator op, const Value& operand) {
  // Each is a binary operator in disguise.
  if (op != kNot) return Apply(kMultiply, operand, int64_t{op == kNegate ? -1 : 1});
  ASSIGN_OR_RETURN(const Value truth, Apply(kAnd, operand, true));
  return Apply(kEqual, truth, false);
}

absl::StatusOr<Value> Apply(Operator op, const Value& left, const Value& right) {
  if (left.list() || right.list()) return ItemByItem(op, left, right);
  switch (op) {
    case kOr:
      return Value(IsTrue(left) || IsTrue(right));
    case kAnd:
      return Value(IsTrue(left) && IsTrue(right));
    case kEqual:
    case kNotEqual:
      return Value(Equal(left, right) == (op == kEqual));
    case kLess:
    case kGreater:
    case kLessOrEqual:
    case kGreaterOrEqual:
      return Order(op, left, right);
    case kJoin:
      return JoinTexts(left, right);
    default:
      return Arithmetic(op, left, right);
  }
}

bool IsTrue(const Value& value) {
  if (value.boolean()) return *value.boolean();
  if (value.is_number()) return value.number() != 0;
  return value.text() ? !value.text()->empty() : !value.is_null();
}

absl::StatusOr<Value> ToNumber(const Value& value) {
  Value number = BooleanAsNumber(value.text() ? Convert(value) : value);
  if (number.is_number()) return number;
  if (value.is_null()) return MissingValueError("null is no number");
  return Error("%s is no number", Describe(value));
}

bool NumberLess(const Value& a, const Value& b) {
  if (a.integer() && b.integer()) return *a.integer() < *b.integer();
  if (a.number() != b.number() || (a.real() && b.real())) return a.number() < b.number();
  // The integer was rounded to the float, so the float is whole.
  if (a.number() == 0x1p63) return a.integer() != nullptr;
  const auto whole = static_cast<int64_t>(a.number());
  return a.integer() ? *a.integer() < whole : whole < *b.integer();
}

absl::StatusOr<Value> Finite(double number) {
  if (std::isfinite(number)) return Value(number);
  return Error("the outcome is not a finite number");
}

absl::Status MissingValueError(const std::string& message) { return absl::NotFoundError(message); }

bool IsMissingValue(const absl::Status& status) { return absl::IsNotFound(status); }

}  // namespace benchsieve::expr
