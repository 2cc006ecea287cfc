// Parses numbers and durations as Go spells them. Each function reads the whole text or fails.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string_view>

namespace benchsieve {

enum class NumberFault { kNone, kSyntax, kRange };

template <typename Number>
struct ParsedNumber {
  Number value = 0;
  NumberFault fault = NumberFault::kNone;

  bool ok() const { return fault == NumberFault::kNone; }
};

// A decimal with an optional sign.
ParsedNumber<int64_t> ParseInteger(std::string_view text);

// `12`, `-.5`, `+5.`, `1e3`, `1_000`, `0x1p4`, `Inf`, `Infinity`, `NaN`; but not `0x10`.
// Too large a number is kRange, and too small a one is zero.
ParsedNumber<double> ParseFloat(std::string_view text);

// `1.5s`, `1h30m`, `-20µs`, or a bare `0`.
std::optional<std::chrono::nanoseconds> ParseDuration(std::string_view text);

}  // namespace benchsieve
