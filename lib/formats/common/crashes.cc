#include "formats/common/crashes.h"

#include <algorithm>
#include <set>
#include <vector>

#include "text/strings.h"

namespace benchsieve::formats {
namespace {

constexpr std::string_view kCargoFailure = "error: bench failed";

// Gungraun exits with 3 when a count is past one of its own limits, after measuring it in full.
bool IsOnlyPastLimit(Lines from_failure) {
  const Lines cause = from_failure.first(std::min<size_t>(4, from_failure.size()));
  return std::ranges::any_of(
      cause, [](const Line& line) { return TrimRight(line.text).ends_with("(exit status: 3)"); });
}

}  // namespace

bool IsCrashLine(std::string_view line) {
  static const Pattern crash(
      // Cargo. Its line may follow the name of the benchmark that was running.
      "(?:test .* )?error: bench failed.*"
      // Shells and make.
      R"(|(?:.*: +(?:line \d+: +)?\d+ +|make.*\] )?)"
      R"((?:Segmentation fault|Aborted|Illegal instruction|Bus error|Floating point exception|Killed))"
      R"((?:: \d+| +\(core dumped\).*|  .*)?)"
      // C++, Dart, .NET, the JVM, Node and Ruby.
      R"(|terminate called .*|Unhandled exception[:.].*|Exception in thread "main".*)"
      R"(|Node\.js v[\d.]+|\S+:\d+:in .*: .* \([\w:]+\))");
  return crash.Matches(line);
}

void ReportCrashes(Lines lines, Collector& out) {
  std::vector<const Line*> crashes;
  for (size_t i = 0; i < lines.size(); ++i) {
    if (!IsCrashLine(lines[i].text)) continue;
    if (Contains(lines[i].text, kCargoFailure) && IsOnlyPastLimit(lines.subspan(i)) &&
        Contains(out.text(), "Performance has regressed")) {
      continue;
    }
    crashes.push_back(&lines[i]);
  }
  if (crashes.empty()) return;

  // One crash leaves several lines, so there is one failure at most between two results.
  std::vector<int64_t> results = out.LinesOfResults();
  std::ranges::sort(results);
  const auto results_above = [&](int64_t line) {
    return std::ranges::lower_bound(results, line) - results.begin();
  };
  std::set<ptrdiff_t> told;
  for (const int64_t line : out.LinesOfFailures()) told.insert(results_above(line));
  for (const Line* crash : crashes) {
    const ptrdiff_t above = results_above(crash->number);
    // Before the first result, the log may be that of another step of the job.
    if (above == 0 && !Contains(crash->text, kCargoFailure)) continue;
    if (!told.insert(above).second) continue;
    out.AtLine(crash->number);
    out.FailRun(Trim(crash->text));
  }
}

}  // namespace benchsieve::formats
