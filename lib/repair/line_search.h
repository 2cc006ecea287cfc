// Finds a name, a result or a failure of Go's output in a line that has other text too. Each search
// takes linear time. A number may have commas here, because CleanText decides later what they mean.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace benchsieve::repair {

// A line, cut in two at the start of what was searched for.
struct SplitLine {
  std::string_view front;
  std::string_view rest;
};

// True if `text` starts with `Benchmark` and then what Go's names have there. `Benchmarking` and
// `Benchmark 1:` are prose.
bool StartsWithName(std::string_view text);

// The first name in `text`, with all that follows it.
std::optional<SplitLine> FindName(std::string_view text);

// True for `BenchmarkNAME COUNT VALUE UNIT [VALUE UNIT]...` with any NAME.
bool IsResult(std::string_view text);

// The result, with a proper name, that `text` ends in.
std::optional<SplitLine> FindResult(std::string_view text);

// The `COUNT VALUE ns/op [VALUE UNIT]...` that `text` ends in. Other text may touch the count.
std::optional<SplitLine> FindNumbers(std::string_view text);

// True if `result` is of the benchmark that `go test -v` announced, which it does without the `-N`.
bool IsResultOf(std::string_view result, std::string_view announced);

// `text` without the progress dots in front of a name, or of the header that precedes the first.
std::string_view WithoutDots(std::string_view text);

// True if what follows `front` is commented out, with `//` or with a `#` that no digit follows.
bool IsCommentedOut(std::string_view front);

// If `text` ends in Go's line for a failed benchmark, test or package: that line as Go prints it.
std::optional<std::string> FindFailure(std::string_view text);

constexpr std::string_view kPanic = "panic: ";
constexpr std::string_view kFirstHeader = "goos: ";

}  // namespace benchsieve::repair
