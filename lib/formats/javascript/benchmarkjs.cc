// What Benchmark.js makes of a benchmark as a string.

#include "formats/common/lines.h"
#include "formats/common/readers.h"
#include "formats/common/suite_headings.h"
#include "text/diagnostic.h"
#include "text/strings.h"

namespace benchsieve::formats {

absl::Status ReadBenchmarkJs(Lines lines, Collector& out) {
  // Reporters write the spread as `±1.4%`, `+/-1.4%` or `+/- 1.4%`, and some pad the columns.
  static const Pattern result(R"((.+) x +<N> +ops/sec,? +(?:\S+ +)?\S+% +\(\d+ runs? sampled\).*)");
  static const Pattern cut(R"(.+ x +\S+ +ops/sec.*)");
  const SuiteHeadings headings(lines, [](std::string_view line) {
    return cut.Matches(line) || Contains(line, "astest is") || Contains(line, "lowest is") ||
           line.ends_with(": ");
  });

  // A benchmark that threw an Error prints just `NAME: `. So might a heading, but not right below a
  // result.
  const auto may_have_thrown = [](const Line& line) { return line.text.ends_with(": "); };
  bool below_benchmark = false;
  for (size_t i = 0; i < lines.size(); ++i) {
    const Line& line = lines[i];
    out.AtLine(line.number);
    const Groups found = result.Match(line.text);
    if (!found.empty()) {
      ASSIGN_OR_RETURN(const Value rate, ValueIn(found[2], "ops/s"));
      out.AddSummary(headings.NameAt(line, Trim(found[1])), {.values = {rate}});
    } else if (may_have_thrown(line) && below_benchmark) {
      out.Fail(headings.NameAt(line, Trim(line.text.substr(0, line.text.size() - 2))),
               "it threw an error");
      continue;
    } else if (may_have_thrown(line) && i + 1 < lines.size() &&
               !result.Match(lines[i + 1].text).empty()) {
      out.Warn(Concat(Quoted(line.text), " is a heading, or a benchmark that threw an error"));
    } else if (!cut.Match(line.text).empty()) {
      out.Warn("this result is cut short or in another form, and is left out");
    }
    below_benchmark = !found.empty();
  }
  return absl::OkStatus();
}

}  // namespace benchsieve::formats
