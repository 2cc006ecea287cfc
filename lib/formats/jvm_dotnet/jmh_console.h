// The two parts of what JMH prints: a log with each iteration, and a closing table of scores.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "absl/container/flat_hash_set.h"
#include "formats/common/collector.h"
#include "formats/common/lines.h"

namespace benchsieve::formats {

// A score, for a Pattern: a number with the locale's decimal mark, or a magnitude such as `≈ 10⁻⁴`.
// The signs of the latter may have been saved in any code page.
inline constexpr char kJmhScore[] = R"(-?\d+[.,]\d+|NaN|[^\w\s]+ (?:0|10[^\s.,]+))";

// The number of a kJmhScore, or nothing for a magnitude.
std::optional<double> JmhScoreIn(std::string_view score);

// Warns that a benchmark's score is only a magnitude.
void WarnOfJmhMagnitude(const NameBuilder& name, std::string_view score, Collector& out);

// The identities of benchmarks, up to their mode and without their package. That is as much as both
// the log and the table show.
using JmhIdentities = absl::flat_hash_set<std::string>;

// Reads the iterations in lines that have no table, and returns the benchmarks that had any.
JmhIdentities ReadJmhLog(Lines lines, Collector& out);

}  // namespace benchsieve::formats
