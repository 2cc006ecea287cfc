#include "record/typed_value.h"

#include <cmath>

#include "text/number/parse.h"

namespace benchsieve {
namespace {

template <typename Number>
std::optional<TypedValue> IfParsed(ParsedNumber<Number> number) {
  return number.ok() ? std::optional<TypedValue>(number.value) : std::nullopt;
}

constexpr TypedParser kDefaultParsers[] = {
    [](std::string_view text) { return IfParsed(ParseInteger(text)); },
    [](std::string_view text) { return IfParsed(ParseFloat(text)); },
    [](std::string_view text) { return std::optional<TypedValue>(ParseDuration(text)); },
};

bool IsNan(const TypedValue& value) {
  const double* number = std::get_if<double>(&value);
  return number != nullptr && std::isnan(*number);
}

}  // namespace

std::span<const TypedParser> DefaultTypedParsers() { return kDefaultParsers; }

std::vector<TypedValue> TypeValues(std::span<const std::string_view> texts) {
  if (auto typed = ParseWithFirstFit<TypedValue>(texts, kDefaultParsers)) return *std::move(typed);
  return {texts.begin(), texts.end()};
}

bool TypedLess(const TypedValue& a, const TypedValue& b) {
  if (a.index() == b.index() && (IsNan(a) || IsNan(b))) return !IsNan(a);
  return a < b;
}

}  // namespace benchsieve
