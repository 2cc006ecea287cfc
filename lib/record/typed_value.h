// Ordered value parsers: all values of a key take the type of the first parser that accepts them
// all. So `1`, `2.5` are both floats, `0`, `5ms` both durations, and `1`, `5ms` both text.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <variant>
#include <vector>

namespace benchsieve {

// Text stays a view of the raw value.
using TypedValue = std::variant<int64_t, double, std::chrono::nanoseconds, std::string_view>;

using TypedParser = std::optional<TypedValue> (*)(std::string_view);

// Integer, float and duration, in this order.
std::span<const TypedParser> DefaultTypedParsers();

// What the first parser that accepts all of `texts` makes of them, or nothing if none does.
// A parser returns an optional Value.
template <typename Value, typename Parsers>
std::optional<std::vector<Value>> ParseWithFirstFit(std::span<const std::string_view> texts,
                                                    const Parsers& parsers) {
  std::vector<Value> values;
  for (const auto& parse : parsers) {
    values.clear();
    for (const std::string_view text : texts) {
      std::optional<Value> value = parse(text);
      if (!value) break;
      values.push_back(*std::move(value));
    }
    if (values.size() == texts.size()) return values;
  }
  return std::nullopt;
}

// The values of one key, typed by the default parsers, or else as text.
std::vector<TypedValue> TypeValues(std::span<const std::string_view> texts);

// A strict weak order: by type as listed above, then by value, with NaN after all other floats.
bool TypedLess(const TypedValue& a, const TypedValue& b);

}  // namespace benchsieve
