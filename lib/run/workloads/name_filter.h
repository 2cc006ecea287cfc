// Builds the patterns for `{{filter}}`, which make a harness run only some of its benchmarks.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace benchsieve::run {

constexpr std::string_view kAllBenchmarks = ".";

// Returns a regular expression for just this text.
std::string RegexEscaped(std::string_view text);

// For `go test -bench`, which splits a pattern at `|` and then at `/`. It selects just these names,
// which lack the `Benchmark` prefix.
std::string GoFilter(std::span<const std::string> names);

// For Google Benchmark's `--benchmark_filter`, and for other harnesses that search a whole name for
// a regular expression. `names` are as benchsieve spells them, which loses some punctuation, so it
// may also select a benchmark that differs only in that.
std::string WholeNameFilter(std::span<const std::string> names);

// Selects the names in both kinds of harness, for when it is not known yet which one runs.
std::string FilterInEitherSyntax(std::span<const std::string> names);

}  // namespace benchsieve::run
