// Prints numbers and percentages. Numbers that are not finite print as `+Inf`, `-Inf` and `NaN`.
#pragma once

#include <string>

namespace benchsieve {

// The fewest digits that read back as the same double, as Go prints them: with an exponent below
// 1e-4 and from 1e6. `100000`, `1.234567e+06`, `1e-05`.
std::string FormatShortest(double value);

// The same digits, with an exponent only below 1e-6 and from 1e21. `1234567`, `0.00001`.
std::string FormatPlain(double value);

// These print the same texts into a buffer, without allocating, and return the end of the text.
constexpr size_t kNumberBufferSize = 40;
char* PrintShortest(double value, char* buffer);
char* PrintPlain(double value, char* buffer);

// printf's `%.*f`. REQUIRES: decimals <= 20.
std::string FormatFixed(double value, int decimals);

// A ratio as a signed percentage: 1.0482 is `+4.82%`.
std::string FormatChange(double ratio, int decimals = 2);

// Returns the ratio to print, such that a rise has a plus sign even if `base` is negative.
constexpr double RisingRatio(double ratio, double base) { return base < 0 ? 2 - ratio : ratio; }

// Two ratios as `[-1.90%, +3.92%]`.
std::string FormatInterval(double low, double high);

}  // namespace benchsieve
