// Finds slips in `benchmarks.units`, which would leave a unit without the direction that its author
// meant to give it. They are only warnings, because specs with such slips have always loaded.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace benchsieve::extract {

// Returns a warning if no analysis reads this property, or knows its value.
std::optional<std::string> UnknownPropertyWarning(std::string_view key, std::string_view value);

// Returns a warning if a property of the unit `described` would apply to none of `written`.
std::optional<std::string> UnusedUnitWarning(std::string_view described,
                                             std::span<const std::string_view> written);

}  // namespace benchsieve::extract
